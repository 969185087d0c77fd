--- Decides when to fold unasked: once, when a buffer of ours is first shown, and again only if it loses its folds.
local config = require("autofold.config")
local fold_options = require("autofold.fold_options")
local folding = require("autofold.folding")
local idle = require("autofold.idle")
local languages = require("autofold.languages")
local manual_folds = require("autofold.manual_folds")
local tracking = require("autofold.tracking")
local ufo = require("autofold.ufo")

local M = {}

local EDIT_PAUSE_MS = 200
--- Reading the folds of a longer buffer after every key would be felt, so that waits for a pause.
local MAX_LINES_READ_AT_ONCE = 5000

local pause = assert(vim.uv.new_timer())

---@alias autofold.Occasion
---| "shown" The buffer may have come into the window.
---| "configured" A file type plugin, or a handler of LspAttach, may have replaced our fold options.
---| "reset" The window's folds no longer fit, after diff mode, or it has just been given its text.

local is_due, folds_on_open, is_empty, watch

--- Folds those windows of a buffer that are due. It waits for the command in progress to end, so that
--- modelines, views, diff mode and the cursor are in place.
---@param buffer integer
---@param occasion autofold.Occasion
---@param only_window? integer
function M.review(buffer, occasion, only_window)
  if not (languages.is_ours(buffer) or folding.documents[buffer]) then
    return
  end
  idle.run_later(function()
    folding.keep_up(buffer)
    local due = vim.tbl_filter(function(window)
      return (only_window or window) == window
        and not vim.wo[window].diff
        and vim.api.nvim_win_call(window, function()
          return is_due(buffer, occasion)
        end)
    end, vim.fn.win_findbuf(buffer))
    if #due > 0 then
      folding.fold(buffer, due)
    end
  end)
end

function M.review_all()
  for _, buffer in ipairs(vim.api.nvim_list_bufs()) do
    M.review(buffer, "shown")
  end
end

--- Neovim has no event for a fold that opens or closes, or for a change that is about to be made. So the
--- current buffer's folds are recorded between commands.
function M.between_commands()
  local buffer = vim.api.nvim_get_current_buf()
  local function keep_up()
    if idle.is_now() then
      folding.keep_up(buffer)
    end
  end
  if vim.api.nvim_buf_line_count(buffer) <= MAX_LINES_READ_AT_ONCE then
    keep_up()
  else
    pause:start(EDIT_PAUSE_MS, 0, vim.schedule_wrap(keep_up))
  end
end

--- Whether to fold the current window. Folds that it already has are taken over as they are.
---@param buffer integer
---@param occasion autofold.Occasion
---@return boolean
function is_due(buffer, occasion)
  if not languages.is_ours(buffer) then
    folding.release()
    folding.forget(buffer)
    return false
  elseif folding.document(buffer).language ~= languages.of(buffer) then
    -- The server takes a language only as a document opens.
    folding.forget(buffer)
    occasion = "reset"
  end
  local document = folding.document(buffer)
  watch(buffer, document)
  if vim.tbl_get(document, "waiting", vim.api.nvim_get_current_win()) then
    return false
  elseif not (document.active or folds_on_open(document)) then
    folding.release()
    return false
  elseif vim.fn.win_gettype() == "popup" and not fold_options.are_borrowed() then
    return false
  elseif occasion == "reset" then
    return true
  elseif fold_options.are_borrowed() and not fold_options.are_intact() then
    -- On any other occasion it was the user who chose another 'foldmethod'.
    return occasion == "configured"
  elseif
    not (manual_folds.exist() or tracking.awaits_regions())
    or (ufo.is_attached(buffer) and not document.active)
  then
    return true
  end
  folding.adopt()
  return document.ratio ~= config.options.ratio and folding.is_as_planned()
end

---@param document autofold.Document
---@return boolean
function folds_on_open(document)
  if is_empty(0) then
    return false
  end
  document.left_alone = document.left_alone or vim.fn.line("$") < config.options.min_lines
  return config.options.fold_on_open and not document.left_alone
end

---@param buffer integer
---@return boolean
function is_empty(buffer)
  return vim.api.nvim_buf_line_count(buffer) == 1 and vim.api.nvim_buf_get_lines(buffer, 0, 1, true)[1] == ""
end

--- Follows a buffer's text for as long as the document lives.
---@param buffer integer
---@param document autofold.Document
function watch(buffer, document)
  if document.watched then
    return
  end
  document.watched = true
  local was_empty, queued = is_empty(buffer), false

  local function catch_up()
    queued = false
    if folding.documents[buffer] == document and document.active then
      folding.follow_edits(buffer)
    end
  end

  local function on_change()
    -- A library's source can arrive after its buffer is shown.
    if was_empty then
      was_empty = false
      M.review(buffer, "reset")
    elseif not queued then
      queued = true
      idle.run_later(function()
        folding.keep_up(buffer)
      end)
      idle.run_later(catch_up, EDIT_PAUSE_MS)
    end
  end

  vim.api.nvim_buf_attach(buffer, false, {
    on_lines = function(_, _, _, first, old_end, new_end)
      if folding.documents[buffer] ~= document then
        return true
      end
      tracking.note_edit(buffer, old_end - first, new_end - first)
      on_change()
    end,
    on_reload = function()
      if folding.documents[buffer] == document then
        tracking.note_reload(buffer)
        on_change()
      end
    end,
  })
end

return M
