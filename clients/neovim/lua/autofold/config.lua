--- The options in force.
local messages = require("autofold.messages")
local ratio = require("autofold.ratio")

local M = {}

---@class autofold.Options
---@field cmd string[] The command that starts the server.
---@field languages string[] The LSP ids of the languages to fold.
---@field ratio number Percent of the lines that stay visible.
---@field fold_on_open boolean
---@field min_lines integer Shorter files are folded only on request.
---@field root_markers string[] Names that mark a project's folder, the most telling first.
---@field settings table<string, any> Further settings for the server.

---@class autofold.UserOptions
---@field cmd? string[]
---@field languages? string[]
---@field ratio? number|string
---@field fold_on_open? boolean
---@field min_lines? integer
---@field root_markers? string[]
---@field settings? table<string, any>

---@type autofold.Options
local DEFAULTS = {
  cmd = { "autofold", "serve", "--stdio" },
  languages = { "java", "python", "typescript", "typescriptreact", "javascript", "javascriptreact", "go" },
  ratio = 50,
  fold_on_open = true,
  min_lines = 60,
  root_markers = {
    "settings.gradle",
    "settings.gradle.kts",
    "mvnw",
    "go.work",
    ".git",
    "pom.xml",
    "build.gradle",
    "build.xml",
    "go.mod",
    "pyproject.toml",
    "setup.py",
    "package.json",
    "tsconfig.json",
  },
  settings = {},
}

M.options = vim.deepcopy(DEFAULTS)

local problem_with, is_list_of_strings, anchored

--- Replaces the options. A bad one is reported and keeps its default.
---@param given autofold.UserOptions
function M.set(given)
  M.options = vim.deepcopy(DEFAULTS)
  for name, value in pairs(given) do
    local problem = problem_with(name, value)
    if problem then
      messages.error(("ignoring the option `%s`: %s."):format(name, problem))
    else
      M.options[name] = name == "ratio" and ratio.parse(value) or value
    end
  end
  M.options.cmd = anchored(M.options.cmd)
end

---@param name string
---@param value any
---@return string?
function problem_with(name, value)
  local default = DEFAULTS[name]
  if default == nil then
    return "there is no such option (see :help autofold-options)"
  elseif name == "ratio" then
    return not ratio.parse(value) and ratio.VALID_FORMS or nil
  elseif type(value) ~= type(default) then
    return ("it must be a %s"):format(type(default))
  elseif name == "cmd" and not (is_list_of_strings(value) and #value > 0) then
    return "it must list a program and its arguments"
  elseif name == "languages" and not is_list_of_strings(value) then
    return 'it must list language ids, such as { "java", "go" }'
  end
end

---@param value table
---@return boolean
function is_list_of_strings(value)
  return vim.islist(value) and vim.iter(value):all(function(item)
    return type(item) == "string"
  end)
end

--- Makes a command's relative paths absolute, since the server runs in another folder. A word without a slash
--- is no path, or a project could supply the `autofold` of `python -m autofold`.
---@param command string[]
---@return string[]
function anchored(command)
  return vim
    .iter(ipairs(command))
    :map(function(position, word)
      local is_path = word:find("[/\\]") and (position == 1 or vim.uv.fs_stat(word))
      return is_path and vim.fs.abspath(word) or word
    end)
    :totable()
end

return M
