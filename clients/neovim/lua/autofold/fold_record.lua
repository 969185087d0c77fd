--- A record of the current window's closed folds and of the text that they were on, from which they are put
--- right after a change. Neovim moves manual folds only as lines come and go: where lines are replaced, as by
--- a formatter, a filter or an undo, it shifts them, drops them or leaves them on other code.
local config = require("autofold.config")
local manual_folds = require("autofold.manual_folds")
local ranges = require("autofold.ranges")
local text_diff = require("autofold.text_diff")
local tracing = require("autofold.tracing")

local M = {}

---@class autofold.FoldRecord
---@field text autofold.Text
---@field closed autofold.TracedFold[]
---@field vague autofold.TracedFold[] To be closed once the text's regions are known.
---@field lost autofold.TracedFold[] To be closed if their code comes back.
---@field earlier table<string, autofold.Range[]?> The folds of texts that were replaced, for an undo.
---@field cursor { line: integer, row: integer } Its line in the text, and its row in the window.
---@field unchecked? boolean The closed folds were traced, and have yet to be compared with the regions.
---@field all_opened? boolean The user has opened every fold.
local Record = {}
Record.__index = Record

--- What has happened to a text since its folds were recorded.
---@class autofold.Changes
---@field grew? boolean
---@field shrank? boolean
---@field rewritten? boolean Lines were replaced, at once or by adding some and deleting others.
---@field typed? boolean
---@field reloaded? boolean

---@alias autofold.Outcome
---| "carried" The folds are on the same code as before.
---| "restored" This is another text, but its folds were known.
---| "erased" This is another text, and it needs a plan of its own.

local by_key, key_of, joined = ranges.by_key, ranges.key_of, ranges.joined
local still_closed, follow_cursor, earlier_key

---@param text autofold.Text
---@param previous? autofold.FoldRecord
---@return autofold.FoldRecord
function M.new(text, previous)
  local earlier = previous and previous.earlier or {}
  local record = setmetatable({ text = text, closed = {}, vague = {}, lost = {}, earlier = earlier }, Record)
  record:read_window()
  return record
end

---@return autofold.FoldRecord
function Record:copy()
  local own_parts = { lost = vim.list_slice(self.lost), earlier = vim.deepcopy(self.earlier) }
  return setmetatable(vim.tbl_extend("force", self, own_parts), Record)
end

--- Notes what has been opened and closed. The text must be the recorded one.
function Record:read_window()
  self.cursor = { line = vim.fn.line(".") - 1, row = vim.fn.winline() }
  if not vim.wo.foldenable then
    return
  end
  local known, closed, inside = by_key(self.closed), {}, {}
  for _, fold in ipairs(manual_folds.closed()) do
    table.insert(closed, known[key_of(fold)] or fold)
    known[key_of(fold)] = nil
  end
  -- A fold that is out of sight in a closed one is as it was last seen.
  for _, fold in pairs(known) do
    local first = vim.fn.foldclosed(fold.startLine + 1) - 1
    if 0 <= first and first < fold.startLine then
      table.insert(inside, fold)
    end
  end
  self.all_opened = #closed == 0 and (self.all_opened or #self.closed > 0)
  self.closed = vim.list_extend(closed, inside)
end

--- Puts the window's folds on the same code in a new text.
---@param text autofold.Text
---@param changes autofold.Changes
---@param old_regions? autofold.Range[]
---@return autofold.Outcome
function Record:carry_to(text, changes, old_regions)
  local is_region = by_key(old_regions or {})
  for _, fold in ipairs(self.closed) do
    fold.was_region = fold.was_region or is_region[key_of(fold)] ~= nil
  end
  local diff = text_diff.between(self.text, text)
  local reloaded = changes.reloaded and text.checksum ~= self.text.checksum
  if reloaded or (diff:is_replacement() and not changes.typed) then
    return self:start_over(diff, reloaded)
  end

  local trace, of_vague = tracing.trace(diff, self.closed, self.lost), tracing.trace(diff, self.vague, {})
  local in_window = manual_folds.all_closed()
  local cursor = { startLine = vim.fn.line(".") - 1, endLine = vim.fn.line(".") - 1 }
  local closed, vague
  if changes.rewritten then
    closed = still_closed(trace.placed, diff)
    -- A change in one place is most likely the user's own, and no fold should close on them a moment later.
    vague = #diff.hunks == 1 and ranges.clear_of({ cursor }, trace.vague) or trace.vague
  else
    -- Neovim's folds are the ones to keep, with what is known of them.
    local traced = by_key(trace.placed)
    closed = joined(
      trace.revived,
      vim.tbl_map(function(fold)
        return traced[key_of(fold)] or fold
      end, in_window)
    )
  end

  local visible = tracing.new_conflicts(diff)
  if changes.rewritten and changes.typed then
    table.insert(visible, cursor)
  end
  -- After a plain edit the code may be half-typed, and its regions are nothing to fit folds to.
  self.text, self.unchecked = text, changes.rewritten
  self.closed = vim.tbl_values(by_key(ranges.clear_of(visible, closed)))
  self.vague = ranges.clear_of(visible, joined(vague or {}, of_vague.placed, of_vague.vague))
  self.lost = joined(trace.lost, of_vague.lost)
  if not ranges.are_alike(self.closed, in_window) then
    manual_folds.keeping_cursor_row(function()
      manual_folds.update({}, self.closed)
    end, self:former_row(diff))
  end
  return "carried"
end

--- Makes the open folds anew, and moves traced folds onto the regions that they stand for.
---@param regions autofold.Range[] Of the recorded text.
function Record:fit_to(regions)
  local is_region, traced, closed = by_key(regions), by_key(self.unchecked and self.closed or {}), {}
  local function fit(fold, is_vague)
    local region = is_region[key_of(fold)]
      or (fold.was_region and tracing.closest_region(fold, regions, self.text))
    if region then
      closed[key_of(region)] = { startLine = region.startLine, endLine = region.endLine, was_region = true }
    elseif not (is_vague or (fold.was_region and fold.altered)) then
      closed[key_of(fold)] = fold
    else
      table.insert(self.lost, fold)
    end
  end
  for _, fold in ipairs(manual_folds.all_closed()) do
    if traced[key_of(fold)] then
      fit(traced[key_of(fold)], false)
    else
      closed[key_of(fold)] = fold
    end
  end
  for _, fold in ipairs(self.vague) do
    fit(fold, true)
  end
  self.closed, self.vague, self.unchecked = vim.tbl_values(closed), {}, nil
  manual_folds.update(regions, self.closed)
end

---@private
---@param diff autofold.Diff
---@param reloaded? boolean
---@return autofold.Outcome
function Record:start_over(diff, reloaded)
  self.earlier[earlier_key(diff.old)] = self.closed
  local known = self.all_opened and {} or (not reloaded and self.earlier[earlier_key(diff.new)]) or nil
  self.text, self.closed, self.vague, self.lost, self.unchecked = diff.new, known or {}, {}, {}, known ~= nil
  manual_folds.keeping_cursor_row(function()
    manual_folds.update({}, self.closed)
    if reloaded then
      follow_cursor(diff)
    end
  end, self:former_row(diff))
  return known and "restored" or "erased"
end

--- The cursor's row before a change that did not send it elsewhere. Neovim scrolls as soon as folds are lost.
---@private
---@param diff autofold.Diff
---@return integer?
function Record:former_row(diff)
  local line = vim.fn.line(".") - 1
  return (line == self.cursor.line or line == diff:follow(self.cursor.line)) and self.cursor.row or nil
end

--- The command that made a change may also have opened folds, as an undo does. That shows only where no line
--- has moved: otherwise an open fold may have been shifted there.
---@param folds autofold.TracedFold[]
---@param diff autofold.Diff
---@return autofold.TracedFold[]
function still_closed(folds, diff)
  if #diff.hunks == 0 or diff:moves_lines() then
    return folds
  end
  return vim.tbl_filter(function(fold)
    return not manual_folds.is_open(fold)
  end, folds)
end

--- A reload leaves the cursor at its old line number, like the folds.
---@param diff autofold.Diff
function follow_cursor(diff)
  local line = vim.fn.line(".")
  -- The top of a file stands for all of it.
  if line > 1 and not diff:is_replacement() then
    vim.fn.cursor(diff:follow(line - 1) + 1, 0)
  end
end

---@param text autofold.Text
---@return string
function earlier_key(text)
  return ("%d at %g"):format(text.checksum, config.options.ratio)
end

return M
