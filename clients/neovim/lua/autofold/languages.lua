--- Knows which buffers are ours: those in a language that the user wants and the server reads.
local config = require("autofold.config")

local M = {}

--- What a server that lists no languages reads.
local UNLISTED = { "java" }

--- Unknown until a server has started.
---@type string[]?
local served

--- The LSP id of a buffer's language, which is also its file type, or the first part of a dotted one.
---@param buffer integer
---@return string
function M.of(buffer)
  return vim.bo[buffer].filetype:match("^[^.]*")
end

---@param buffer integer
---@return boolean
function M.is_ours(buffer)
  return M.objection(buffer) == nil
end

--- Why a buffer is not ours, for a user who asks to fold it.
---@param buffer integer
---@return string?
function M.objection(buffer)
  local language = M.of(buffer)
  if not vim.list_contains(config.options.languages, language) then
    return ("this buffer's file type is none of %s."):format(table.concat(config.options.languages, ", "))
  elseif served and not vim.list_contains(served, language) then
    return ("the server does not read %s."):format(language)
  end
end

---@param capabilities lsp.ServerCapabilities
function M.learn_from_server(capabilities)
  local listed = vim.tbl_get(capabilities, "experimental", "autofold", "languages")
  served = vim.islist(listed) and listed or UNLISTED
end

--- The next server may be a newer one.
function M.forget_server()
  served = nil
end

return M
