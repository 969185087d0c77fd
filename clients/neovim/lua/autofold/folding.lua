--- Asks the server what to fold, and puts the answer into windows.
local captions = require("autofold.captions")
local config = require("autofold.config")
local fold_options = require("autofold.fold_options")
local idle = require("autofold.idle")
local languages = require("autofold.languages")
local manual_folds = require("autofold.manual_folds")
local messages = require("autofold.messages")
local ratio = require("autofold.ratio")
local server = require("autofold.server")
local tracking = require("autofold.tracking")
local ufo = require("autofold.ufo")

local M = {}

--- What is known of a loaded buffer of ours.
---@class autofold.Document
---@field language string
---@field active? boolean Its windows have our folds.
---@field watched? boolean Its edits are being followed.
---@field regions? autofold.Range[] Every region that can fold, as of `regions_tick`.
---@field regions_tick? integer
---@field ratio? number The ratio that it was last folded at.
---@field shape? string The folds that were then closed.
---@field waiting? table<integer, true> The windows that the plan on its way is for. A newer request replaces it.
---@field left_alone? boolean Folded only on request: it was short when opened, or the server refused it.

---@class autofold.Plan
---@field folds { startLine: integer, endLine: integer, text: string }[]

---@type table<integer, autofold.Document?>
M.documents = {}

local shape_of, with_regions, fetch_regions, cursor_lines, hides_any, apply

---@param buffer integer
---@return autofold.Document
function M.document(buffer)
  M.documents[buffer] = M.documents[buffer] or { language = languages.of(buffer) }
  return M.documents[buffer]
end

--- Folds a buffer at the current ratio in some of its windows.
---@param buffer integer
---@param windows integer[]
---@param on_folded? fun()
function M.fold(buffer, windows, on_folded)
  local document, percent = M.document(buffer), config.options.ratio
  local waiting = vim.deepcopy(document.waiting or {})
  for _, window in ipairs(windows) do
    waiting[window] = true
  end
  document.waiting = waiting

  local function is_wanted()
    return M.documents[buffer] == document and document.waiting == waiting
  end
  local function targets()
    return vim.tbl_filter(function(window)
      return waiting[window] and not vim.wo[window].diff
    end, vim.fn.win_findbuf(buffer))
  end

  local tick = vim.api.nvim_buf_get_changedtick(buffer)
  local function was_edited()
    return vim.api.nvim_buf_get_changedtick(buffer) ~= tick
  end

  local function use(plan, regions)
    -- A jump into a new file moves the cursor only after the file has opened.
    if was_edited() or hides_any(plan, cursor_lines(targets())) then
      return M.fold(buffer, {}, on_folded)
    end
    document.active, document.waiting = true, nil
    document.ratio, document.shape = percent, shape_of(plan.folds)
    for _, window in ipairs(targets()) do
      vim.api.nvim_win_call(window, function()
        apply(regions, plan.folds)
      end)
    end
    M.keep_up(buffer)
    captions.store(buffer, plan.folds)
    if on_folded then
      on_folded()
    end
  end

  -- Asked for ahead of need, to save a round trip.
  if document.regions_tick ~= tick then
    fetch_regions(buffer)
  end
  local params = { ratio = ratio.format(percent), keepLines = cursor_lines(targets()) }
  server.request(buffer, "autofold/plan", params, function(plan, refusal)
    if not is_wanted() then
      return
    elseif plan then
      with_regions(buffer, function(regions)
        if is_wanted() then
          use(plan, regions)
        end
      end)
    elseif refusal then
      document.waiting, document.left_alone = nil, true
      server.close(buffer)
      -- Nobody who merely opens a file needs to hear that the server does not read its language.
      if on_folded or languages.is_ours(buffer) then
        messages.error(refusal)
      end
    elseif was_edited() then
      M.fold(buffer, {}, on_folded)
    else
      document.waiting = nil
    end
  end)
end

--- Keeps a buffer's closed folds on their code, and folds anew where its text has become another.
---@param buffer integer
function M.keep_up(buffer)
  local document = M.documents[buffer]
  if not (document and document.active) then
    return
  end
  local erased = {}
  for window, outcome in pairs(tracking.update(buffer, document.regions, document.regions_tick)) do
    if outcome == "erased" then
      table.insert(erased, window)
    elseif outcome == "restored" and document.waiting then
      document.waiting[window] = nil
    end
  end
  if #erased > 0 then
    M.fold(buffer, erased)
  end
end

--- Brings a buffer's open folds and its captions up to date with its text.
---@param buffer integer
function M.follow_edits(buffer)
  if ufo.negotiate(buffer) then
    return captions.expire(buffer)
  elseif #vim.fn.win_findbuf(buffer) == 0 then
    return
  end
  with_regions(buffer, function(regions)
    M.keep_up(buffer)
    for _, window in ipairs(vim.fn.win_findbuf(buffer)) do
      vim.api.nvim_win_call(window, function()
        if fold_options.are_intact() then
          tracking.fit_to(regions)
        end
      end)
    end
    captions.expire(buffer)
  end)
end

--- Takes over the folds that the current window already has: ours from before, or those of a saved view.
function M.adopt()
  local buffer = vim.api.nvim_get_current_buf()
  local document = M.document(buffer)
  document.active = true
  fold_options.borrow()
  M.keep_up(buffer)
  if document.regions_tick ~= vim.api.nvim_buf_get_changedtick(buffer) or tracking.awaits_regions() then
    M.follow_edits(buffer)
  end
end

--- Whether the current window's folds are still as they were planned, wherever edits have moved them.
---@return boolean
function M.is_as_planned()
  return shape_of(manual_folds.closed()) == M.document(vim.api.nvim_get_current_buf()).shape
end

--- Removes our folds from the current window and gives the user's options back.
function M.release()
  local buffer = vim.api.nvim_get_current_buf()
  if not fold_options.are_borrowed() then
    return
  elseif fold_options.are_intact() then
    manual_folds.erase()
  end
  fold_options.give_back()
  ufo.give_back(buffer)
end

---@param buffer integer
function M.forget(buffer)
  if M.documents[buffer] then
    M.documents[buffer] = nil
    captions.forget(buffer)
    tracking.forget(buffer)
    server.close(buffer)
  end
end

--- Calls `use` in Normal mode with the regions of the buffer's text at that moment, unless the server fails.
---@param buffer integer
---@param use fun(regions: autofold.Range[])
function with_regions(buffer, use)
  local document = M.documents[buffer]
  idle.run(function()
    if not document or M.documents[buffer] ~= document then
      return
    end
    local tick = vim.api.nvim_buf_get_changedtick(buffer)
    if document.regions_tick == tick then
      return use(document.regions)
    end
    fetch_regions(buffer, function(regions)
      if regions or (M.documents[buffer] and vim.api.nvim_buf_get_changedtick(buffer) ~= tick) then
        with_regions(buffer, use)
      else
        document.waiting = nil
      end
    end)
  end)
end

---@param buffer integer
---@param on_answer? fun(regions: autofold.Range[]?)
function fetch_regions(buffer, on_answer)
  local document, tick = M.document(buffer), vim.api.nvim_buf_get_changedtick(buffer)
  server.request(buffer, "textDocument/foldingRange", {}, function(regions)
    if regions then
      document.regions, document.regions_tick = regions, tick
    end
    if on_answer then
      on_answer(regions)
    end
  end)
end

---@param regions autofold.Range[]
---@param closed autofold.Range[]
function apply(regions, closed)
  manual_folds.keeping_cursor_row(function()
    fold_options.borrow()
    vim.wo[0][0].foldenable = true
    if ufo.negotiate(vim.api.nvim_get_current_buf()) then
      ufo.replace(regions, closed)
      fold_options.borrow() -- nvim-ufo has set 'foldtext' again.
    else
      manual_folds.replace(regions, closed)
    end
  end)
  tracking.start()
end

---@param windows integer[]
---@return integer[] lines 0-based.
function cursor_lines(windows)
  return vim.tbl_map(function(window)
    return vim.api.nvim_win_get_cursor(window)[1] - 1
  end, windows)
end

---@param plan autofold.Plan
---@param lines integer[]
---@return boolean
function hides_any(plan, lines)
  return vim.iter(plan.folds):any(function(fold)
    return vim.iter(lines):any(function(line)
      return fold.startLine < line and line <= fold.endLine
    end)
  end)
end

---@param folds autofold.Range[]
---@return string
function shape_of(folds)
  local lengths = vim.tbl_map(function(fold)
    return fold.endLine - fold.startLine
  end, folds)
  return table.concat(lengths, " ")
end

return M
