--- :checkhealth autofold
local config = require("autofold.config")
local languages = require("autofold.languages")
local process = require("autofold.process")
local server = require("autofold.server")

local M = {}

local START_TIMEOUT_MS = 30000
local SCRIPT_SAMPLE = "function greet(name) {\n  const text = name.trim();\n  console.log(text);\n}"
local SAMPLES = {
  java = "class Sample {\n  void greet(String name) {\n    System.out.println(name);\n  }\n}",
  python = "def greet(name):\n    text = name.strip()\n    print(text)\n    return text",
  go = "package sample\n\nfunc greet(name string) {\n\ttext := name\n\tprintln(text)\n}",
  javascript = SCRIPT_SAMPLE,
  javascriptreact = SCRIPT_SAMPLE,
  typescript = SCRIPT_SAMPLE,
  typescriptreact = SCRIPT_SAMPLE,
}

--- Has the server fold a few lines, which shows that it starts and that the language's models load.
---@param language string
---@return boolean answered
local function check_language(language)
  local buffer, finished, plan, refusal = vim.api.nvim_create_buf(false, true), false, nil, nil
  vim.api.nvim_buf_set_lines(buffer, 0, -1, true, vim.split(SAMPLES[language] or "", "\n"))
  -- Without autocommands, which would start the user's own servers for the language.
  vim.api.nvim_buf_call(buffer, function()
    vim.cmd("noautocmd let &l:filetype = " .. vim.fn.string(language))
  end)
  local cancel = server.request(buffer, "autofold/plan", { ratio = "0%" }, function(...)
    finished, plan, refusal = true, ...
  end)
  vim.wait(START_TIMEOUT_MS, function()
    return finished
  end, 10)
  cancel()
  server.close(buffer)
  if not languages.is_ours(buffer) then
    vim.health.info("The server does not read " .. language)
  elseif plan and (#plan.folds > 0 or not SAMPLES[language]) then
    vim.health.ok("The server folds a sample of " .. language)
  else
    local reason = refusal or process.failure or (plan and "nothing was folded" or "no answer")
    vim.health.error(("The server does not fold a sample of %s: %s"):format(language, reason))
  end
  vim.api.nvim_buf_delete(buffer, {})
  return (plan or refusal) ~= nil
end

local function check_server()
  local command = config.options.cmd
  if vim.fn.executable(command[1]) == 0 then
    return vim.health.error(("Cannot find `%s`"):format(command[1]), process.INSTALL_ADVICE)
  end
  vim.health.ok("Server command: " .. vim.fn.exepath(command[1]))

  for _, language in ipairs(config.options.languages) do
    if not check_language(language) then
      break
    end
  end
  for _, client in ipairs(process.clients()) do
    local version = vim.tbl_get(client, "server_info", "version") or "of unknown version"
    vim.health.info(("Server %s runs for %s"):format(version, client.root_dir or "files outside a project"))
  end
  vim.health.info("Log: " .. vim.lsp.log.get_filename())
end

function M.check()
  vim.health.start("Autofold")
  if vim.fn.has("nvim-0.11") == 0 then
    return vim.health.error("Neovim 0.11 or later is needed")
  end
  if vim.fn.exists(":Autofold") == 2 then
    vim.health.ok("setup() has been called")
  else
    vim.health.warn("setup() has not been called", 'Add require("autofold").setup() to your configuration')
  end
  check_server()
  if package.loaded.ufo then
    vim.health.info("nvim-ufo is loaded: see :help autofold-ufo")
  end
end

return M
