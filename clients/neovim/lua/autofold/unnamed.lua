--- Sends the server the text of buffers that have no name. vim.lsp cannot: it calls them all "file://".
local languages = require("autofold.languages")

local M = {}

---@type table<integer, { client: vim.lsp.Client, version: integer }>
local opened = {}

---@param buffer integer
---@return string
local function uri_of(buffer)
  return "untitled:Untitled-" .. buffer
end

--- Brings the server's copy up to date.
---@param client vim.lsp.Client
---@param buffer integer
---@return string uri
function M.open(client, buffer)
  local uri, version = uri_of(buffer), vim.api.nvim_buf_get_changedtick(buffer)
  local known = opened[buffer]
  if known and known.client == client and known.version == version then
    return uri
  end
  M.close(buffer)
  local text = table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, true), "\n") .. "\n"
  client:notify("textDocument/didOpen", {
    textDocument = { uri = uri, languageId = languages.of(buffer), version = version, text = text },
  })
  opened[buffer] = { client = client, version = version }
  return uri
end

---@param buffer integer
function M.close(buffer)
  if opened[buffer] then
    opened[buffer].client:notify("textDocument/didClose", { textDocument = { uri = uri_of(buffer) } })
    opened[buffer] = nil
  end
end

--- Like vim.uri_to_bufnr(), but knows our names for unnamed buffers.
---@param uri string
---@return integer
function M.buffer_of(uri)
  return tonumber(uri:match("^untitled:Untitled%-(%d+)$")) or vim.uri_to_bufnr(uri)
end

return M
