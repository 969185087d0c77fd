--- The :Autofold command.
local captions = require("autofold.captions")
local config = require("autofold.config")
local fold_options = require("autofold.fold_options")
local folding = require("autofold.folding")
local languages = require("autofold.languages")
local manual_folds = require("autofold.manual_folds")
local messages = require("autofold.messages")
local preview = require("autofold.preview")
local process = require("autofold.process")
local ratio = require("autofold.ratio")
local server = require("autofold.server")
local timing = require("autofold.timing")

local M = {}

local RATIO_STEP = 10

local run, complete

function M.define()
  vim.api.nvim_create_user_command("Autofold", function(command)
    run(table.concat(command.fargs, " "))
  end, { nargs = "*", bar = true, complete = complete, desc = "Fold code to its most telling lines" })
end

---@param action fun(buffer: integer)
---@return fun()
local function in_our_buffer(action)
  return function()
    local buffer = vim.api.nvim_get_current_buf()
    if not languages.is_ours(buffer) then
      return messages.error(languages.objection(buffer) --[[@as string]])
    end
    action(buffer)
  end
end

--- How the current window differs from what the ratio would show.
---@return string?
local function departure()
  local document = folding.documents[vim.api.nvim_get_current_buf()]
  if not (document and document.active and fold_options.are_intact()) then
    return "not folded by Autofold"
  elseif document.ratio and not folding.is_as_planned() then
    return "the folds have changed since they were made"
  elseif document.ratio and document.ratio ~= config.options.ratio then
    return "still folded at " .. ratio.format(document.ratio)
  end
end

local function show_status()
  local parts = { "ratio " .. ratio.format(config.options.ratio) }
  if languages.is_ours(0) then
    local hidden, lines = 0, vim.fn.line("$")
    for _, fold in ipairs(manual_folds.closed()) do
      hidden = hidden + fold.endLine - fold.startLine
    end
    vim.list_extend(parts, { ("%d of %d lines shown"):format(lines - hidden, lines), departure() })
  end
  if not config.options.fold_on_open then
    table.insert(parts, "fold on open is off")
  end
  if process.failure then
    table.insert(parts, "the server is not running")
  end
  messages.info(table.concat(parts, ", "))
end

---@param buffer integer
local function fold(buffer)
  if vim.wo.diff then
    return messages.error("a diff is left as it is.")
  end
  folding.fold(buffer, vim.fn.win_findbuf(buffer), function()
    if vim.api.nvim_get_current_buf() == buffer then
      show_status()
    end
  end)
end

--- Other files follow too, now or when next shown, unless the user has changed their folds.
---@param percent number
local function set_ratio(percent)
  config.options.ratio = math.max(0, math.min(100, percent))
  if languages.is_ours(0) and not vim.wo.diff then
    fold(vim.api.nvim_get_current_buf())
  else
    show_status()
  end
  timing.review_all()
end

---@type table<string, fun()>
local ACTIONS = {
  [""] = show_status,
  more = function()
    set_ratio(config.options.ratio + RATIO_STEP)
  end,
  less = function()
    set_ratio(config.options.ratio - RATIO_STEP)
  end,
  fold = in_our_buffer(fold),
  unfold = in_our_buffer(function(buffer)
    local document = folding.document(buffer)
    document.waiting, document.left_alone = nil, true
    if fold_options.are_intact() then
      vim.cmd("silent! %foldopen!")
    end
  end),
  on = function()
    config.options.fold_on_open = true
    timing.review_all()
  end,
  off = function()
    config.options.fold_on_open = false
    vim.iter(vim.tbl_keys(folding.documents)):each(folding.forget)
    timing.review_all()
  end,
  preview = in_our_buffer(function()
    if not preview.show() then
      messages.info("the cursor is not on a closed fold.")
    end
  end),
  ["summarize file"] = in_our_buffer(function(buffer)
    require("autofold.summary").show(buffer, {})
  end),
  ["summarize project"] = function()
    local buffer = vim.api.nvim_get_current_buf()
    local root = process.root_of(buffer) or vim.fn.getcwd()
    require("autofold.summary").show(buffer, { folder = vim.uri_from_fname(root) })
  end,
  restart = function()
    server.stop()
    vim.iter(vim.tbl_keys(folding.documents)):each(captions.expire)
    timing.review_all()
  end,
  log = function()
    vim.cmd.split(vim.fn.fnameescape(vim.lsp.log.get_filename()))
    vim.cmd("$")
  end,
}

---@param arguments string
function run(arguments)
  local action = ACTIONS[arguments == "summarize" and "summarize file" or arguments]
  local percent = ratio.parse(arguments)
  if not (action or percent) then
    return messages.error(("`%s` is no subcommand, and %s."):format(arguments, ratio.VALID_FORMS))
  end
  -- A command deserves an answer, so a server that failed is tried again.
  if arguments ~= "log" and arguments ~= "" then
    process.failure = nil
  end
  if percent then
    set_ratio(percent)
  else
    action()
  end
end

---@param lead string The word being typed.
---@param line string
---@param cursor integer
---@return string[]
function complete(lead, line, cursor)
  local typed = line:sub(1, cursor):gsub("^.-Autof?o?l?d?%s+", ""):gsub("%s+", " ")
  local words = {}
  for name in pairs(ACTIONS) do
    local word = vim.startswith(name, typed) and name:sub(#typed - #lead + 1):match("^%S+")
    if word then
      words[word] = true
    end
  end
  return vim.fn.sort(vim.tbl_keys(words)) --[[@as string[] ]]
end

return M
