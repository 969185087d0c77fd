--- Keeps a record of the folds in each of a buffer's windows, and brings them up to date with its text.
local captions = require("autofold.captions")
local fold_options = require("autofold.fold_options")
local fold_record = require("autofold.fold_record")
local manual_folds = require("autofold.manual_folds")
local text_diff = require("autofold.text_diff")

local M = {}

---@class autofold.Tracked
---@field text? autofold.Text The latest that was read.
---@field changes autofold.Changes Since the windows were last brought up to date.
---@field changed_since? integer The tick at that time.
---@field records table<integer, autofold.FoldRecord?> By window.

---@type table<integer, autofold.Tracked>
local by_buffer = vim.defaulttable(function()
  return { changes = {}, records = {} }
end)

local current_text, record_of_window, update_window

---@param buffer integer
---@param removed integer Lines.
---@param added integer
function M.note_edit(buffer, removed, added)
  local changes = by_buffer[buffer].changes
  local typed = vim.api.nvim_get_mode().mode:match("^[iR]") ~= nil
  local replaced = added > 0 and (removed > 1 or (removed == 1 and added > 1 and not typed))
  changes.grew, changes.shrank = changes.grew or added > removed, changes.shrank or added < removed
  changes.rewritten = changes.rewritten or replaced or (changes.grew and changes.shrank)
  changes.typed = changes.typed or typed
end

---@param buffer integer
function M.note_reload(buffer)
  by_buffer[buffer].changes = { rewritten = true, reloaded = true }
end

--- Neovim does not move the folds of a hidden buffer at all.
---@param buffer integer
function M.note_hiding(buffer)
  if rawget(by_buffer, buffer) then
    by_buffer[buffer].changed_since = nil
  end
end

--- Starts from the folds that have just been made in the current window.
function M.start()
  local buffer, window = vim.api.nvim_get_current_buf(), vim.api.nvim_get_current_win()
  local records = by_buffer[buffer].records
  records[window] = fold_record.new(current_text(buffer), records[window])
  fold_options.stamp(records[window].text.checksum)
end

--- Notes what has been opened and closed, and puts right the folds that a change has displaced.
---@param buffer integer
---@param regions? autofold.Range[]
---@param regions_tick? integer
---@return table<integer, autofold.Outcome> outcomes By window.
function M.update(buffer, regions, regions_tick)
  local tracked, windows = by_buffer[buffer], vim.fn.win_findbuf(buffer)
  if #windows == 0 then
    return {}
  end
  local outcomes = {}
  for _, window in ipairs(windows) do
    vim.api.nvim_win_call(window, function()
      outcomes[window] = fold_options.are_intact() and update_window(buffer, regions, regions_tick) or nil
    end)
  end
  for window in pairs(tracked.records) do
    if not (vim.api.nvim_win_is_valid(window) or vim.tbl_count(tracked.records) == 1) then
      tracked.records[window] = nil
    end
  end
  tracked.changes, tracked.changed_since = {}, vim.api.nvim_buf_get_changedtick(buffer)
  return outcomes
end

--- Whether the current window's folds have been traced through a change, and not yet fitted to its regions.
---@return boolean
function M.awaits_regions()
  local record = by_buffer[vim.api.nvim_get_current_buf()].records[vim.api.nvim_get_current_win()]
  return record ~= nil and (record.unchecked or #record.vague > 0)
end

--- Gives the current window the regions of its text, which update() must have seen.
---@param regions autofold.Range[]
function M.fit_to(regions)
  by_buffer[vim.api.nvim_get_current_buf()].records[vim.api.nvim_get_current_win()]:fit_to(regions)
end

---@param buffer integer
function M.forget(buffer)
  by_buffer[buffer] = nil
end

---@param buffer integer
---@param regions? autofold.Range[]
---@param regions_tick? integer
---@return autofold.Outcome
function update_window(buffer, regions, regions_tick)
  local text, stamp = current_text(buffer), fold_options.stamped()
  local record, changes = record_of_window(buffer, stamp), by_buffer[buffer].changes
  if not record then
    -- The folds come from a view, a session or an unloaded buffer. Those without a stamp are the user's own.
    local fit = stamp == nil or stamp == text.checksum
    if not fit then
      manual_folds.erase()
    end
    M.start()
    return fit and "carried" or "erased"
  elseif record.text == text then
    record:read_window()
    return "carried"
  end
  if record.text.tick ~= by_buffer[buffer].changed_since and not changes.reloaded then
    -- This window did not show the buffer when the others were brought up to date.
    changes = { rewritten = true }
  end
  local outcome = record:carry_to(text, changes, regions_tick == record.text.tick and regions or nil)
  fold_options.stamp(text.checksum)
  if changes.rewritten then
    captions.forget(buffer)
  end
  return outcome
end

--- Neovim copies folds from window to window, so a window without a record takes a copy of a fitting one.
---@param buffer integer
---@param stamp? integer
---@return autofold.FoldRecord?
function record_of_window(buffer, stamp)
  local records, window = by_buffer[buffer].records, vim.api.nvim_get_current_win()
  local function fits(record)
    return record ~= nil and record.text.checksum == stamp
  end
  if not fits(records[window]) then
    local model = vim.iter(vim.tbl_values(records)):find(fits)
    records[window] = model and model:copy()
  end
  return records[window]
end

---@param buffer integer
---@return autofold.Text
function current_text(buffer)
  local tracked = by_buffer[buffer]
  if not tracked.text or tracked.text.tick ~= vim.api.nvim_buf_get_changedtick(buffer) then
    tracked.text = text_diff.text_of(buffer)
  end
  return tracked.text
end

return M
