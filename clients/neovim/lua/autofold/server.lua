--- Sends the language server requests about buffers, starting it when one is first made.
local languages = require("autofold.languages")
local process = require("autofold.process")
local unnamed = require("autofold.unnamed")

local M = {}

--- With no result, `refusal` is the server's reason. It is absent when there is nothing new to tell the user.
---@alias autofold.Answer fun(result: any, refusal: string?)

---@class autofold.Request
---@field buffer integer
---@field method string
---@field params table
---@field answer autofold.Answer
---@field id? integer Set once it has been sent.

--- Unanswered requests, each with its client's id: Neovim never calls back for a server that has died.
---@type table<autofold.Request, integer>
local unanswered = {}

local listeners, unanswered_by, send, open, finish

--- Unless the request is cancelled, `answer` is called exactly once.
---@param buffer integer
---@param method string
---@param params table Gets the buffer as its `textDocument`, unless it names a `folder`.
---@param answer autofold.Answer
---@return fun() cancel
function M.request(buffer, method, params, answer)
  local root = params.folder and vim.uri_to_fname(params.folder) or process.root_of(buffer)
  local client = process.client_for(root, listeners)
  if not client then
    vim.schedule(answer)
    return function() end
  end
  local request = { buffer = buffer, method = method, params = params, answer = answer }
  unanswered[request] = client.id
  if client.initialized then
    send(client, request)
  end
  return function()
    if request.id and client.requests[request.id] then
      client:cancel_request(request.id)
    end
    unanswered[request] = nil
  end
end

--- Stops sending a buffer's edits, until the next request about it.
---@param buffer integer
function M.close(buffer)
  unnamed.close(buffer)
  for _, client in ipairs(vim.lsp.get_clients({ name = process.NAME, bufnr = buffer })) do
    vim.lsp.buf_detach_client(buffer, client.id)
  end
end

--- Stops every server. The next request starts a new one.
function M.stop()
  vim.iter(vim.api.nvim_list_bufs()):each(M.close)
  process.stop_all()
  languages.forget_server()
  vim.iter(vim.tbl_keys(unanswered)):each(finish)
end

---@type autofold.Listeners
listeners = {
  on_init = function(client)
    languages.learn_from_server(client.server_capabilities)
    for _, request in ipairs(unanswered_by(client.id)) do
      send(client, request)
    end
  end,
  on_exit = function(client_id)
    vim.iter(unanswered_by(client_id)):each(finish)
  end,
  handlers = {
    ["autofold/captionsChanged"] = function(_, params)
      local data = { buffer = unnamed.buffer_of(params.textDocument.uri) }
      vim.api.nvim_exec_autocmds("User", { pattern = "AutofoldCaptionsChanged", data = data })
    end,
  },
}

---@param client_id integer
---@return autofold.Request[]
function unanswered_by(client_id)
  return vim.tbl_filter(function(request)
    return unanswered[request] == client_id
  end, vim.tbl_keys(unanswered))
end

---@param client vim.lsp.Client
---@param request autofold.Request
function send(client, request)
  if not vim.api.nvim_buf_is_loaded(request.buffer) then
    return finish(request)
  end
  if not request.params.folder then
    if not languages.is_ours(request.buffer) then
      return finish(request, nil, languages.objection(request.buffer))
    end
    request.params.textDocument = { uri = open(client, request.buffer) }
  end
  local function on_response(error, result)
    local outdated = error and error.code == vim.lsp.protocol.ErrorCodes.ContentModified
    finish(request, result, error and not outdated and error.message or nil)
  end
  request.id = select(2, client:request(request.method, request.params, on_response, request.buffer))
end

--- Makes sure that the server has the buffer's text.
---@param client vim.lsp.Client
---@param buffer integer
---@return string uri
function open(client, buffer)
  if vim.api.nvim_buf_get_name(buffer) == "" then
    return unnamed.open(client, buffer)
  end
  vim.lsp.buf_attach_client(buffer, client.id)
  return vim.uri_from_bufnr(buffer)
end

---@param request autofold.Request
---@param result? any
---@param refusal? string
function finish(request, result, refusal)
  if unanswered[request] then
    unanswered[request] = nil
    request.answer(result, refusal)
  end
end

return M
