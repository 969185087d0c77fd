--- Starts and stops the language server, one for each project.
local config = require("autofold.config")
local languages = require("autofold.languages")
local messages = require("autofold.messages")

local M = {}

M.NAME = "autofold"
M.INSTALL_ADVICE = "Install the server (`pipx install .` in Autofold's folder) or set `cmd` in setup()"

--- Why a server is not running. While this is set, none is started and nothing more is reported.
---@type string?
M.failure = nil

--- The ids of the clients that should be running. vim.lsp.get_clients() omits those that are still starting.
---@type table<integer, true>
local wanted = {}

local fail, launch, empty_folder

---@class autofold.Listeners
---@field on_init fun(client: vim.lsp.Client)
---@field on_exit fun(client_id: integer)
---@field handlers table<string, lsp.Handler>

--- The client for a project, which may still be starting. Any client serves a buffer outside all projects.
---@param root string?
---@param listeners autofold.Listeners
---@return vim.lsp.Client?
function M.client_for(root, listeners)
  for _, client in ipairs(M.clients()) do
    if root == nil or client.root_dir == root then
      return client
    end
  end
  if M.failure then
    return nil
  end
  local program = config.options.cmd[1]
  local id = vim.fn.executable(program) == 1 and launch(root, listeners)
  if not id then
    return fail(("cannot run `%s`. %s, then :Autofold restart."):format(program, M.INSTALL_ADVICE))
  end
  wanted[id] = true
  return vim.lsp.get_client_by_id(id)
end

---@return vim.lsp.Client[]
function M.clients()
  local clients = vim.iter(vim.tbl_keys(wanted)):map(vim.lsp.get_client_by_id):totable()
  return vim.tbl_filter(function(client)
    return not client:is_stopped()
  end, clients)
end

--- By force, since a restart is the remedy for a server that no longer answers.
function M.stop_all()
  for _, client in ipairs(M.clients()) do
    client:stop(true)
  end
  wanted, M.failure = {}, nil
end

--- The folder of the project that a buffer's file belongs to.
---@param buffer integer
---@return string?
function M.root_of(buffer)
  local name = vim.api.nvim_buf_get_name(buffer)
  if name == "" or name:match("^%a[%w+.-]+:/") then
    return nil
  end
  return vim.fs.root(name, config.options.root_markers)
end

---@param text string
function fail(text)
  if not M.failure then
    M.failure = text
    messages.error(text)
  end
end

---@param root string?
---@param listeners autofold.Listeners
---@return integer? client_id
function launch(root, listeners)
  local cause, initialized = "", false

  --- Tells Neovim that every exit is clean, or its message about a crash would come on top of ours.
  ---@param dispatchers vim.lsp.rpc.Dispatchers
  local function spawn(dispatchers)
    local on_exit = vim.schedule_wrap(function(code, signal)
      cause = signal ~= 0 and "signal " .. signal or "exit code " .. code
      dispatchers.on_exit(0, 0)
    end)
    local ours = vim.tbl_extend("force", dispatchers, { on_exit = on_exit })
    return vim.lsp.rpc.start(config.options.cmd, ours, { cwd = empty_folder() })
  end

  return vim.lsp.start({
    name = M.NAME,
    cmd = spawn,
    root_dir = root,
    get_language_id = languages.of,
    init_options = vim.tbl_extend("force", config.options.settings, { ranges = "all" }),
    handlers = listeners.handlers,
    on_init = function(client)
      -- `:lsp restart` comes here with a new client.
      wanted[client.id], initialized = true, true
      -- vim.lsp.foldexpr() adds up all servers' ranges, so ours would double the levels of jdtls's.
      client.server_capabilities.foldingRangeProvider = nil
      listeners.on_init(client)
    end,
    on_exit = function(_, _, client_id)
      local shut_down = initialized and cause == "exit code 0"
      if wanted[client_id] and not shut_down and vim.v.exiting == vim.NIL then
        fail(("the server stopped (%s). See :Autofold log, then :Autofold restart."):format(cause))
      end
      wanted[client_id] = nil
      listeners.on_exit(client_id)
    end,
  }, {
    attach = false,
    silent = true,
    reuse_client = function()
      return false
    end,
  })
end

--- The server runs here and never in a project, since `python -m` imports from the folder that it runs in.
---@return string
function empty_folder()
  local folder = vim.fs.joinpath(vim.fn.stdpath("state") --[[@as string]], "autofold", "empty")
  vim.fn.mkdir(folder, "p")
  return folder
end

return M
