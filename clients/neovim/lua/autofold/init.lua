--- Autofold's public functions. See `:help autofold`.
local M = {}

--- Turns Autofold on. Nothing is started until a file in one of its languages is shown.
---@param options? autofold.UserOptions
function M.setup(options)
  if vim.fn.has("nvim-0.11") == 0 then
    return require("autofold.messages").error("Neovim 0.11 or later is needed.")
  end
  require("autofold.config").set(options or {})
  require("autofold.highlights").define()
  require("autofold.command").define()
  require("autofold.events").listen()
end

--- Shows what the closed fold under the cursor hides, in a floating window.
---@return boolean handled False when the cursor is on no such fold, so that a mapping can do something else.
function M.preview()
  return require("autofold.preview").show()
end

--- A provider of folding ranges for nvim-ufo.
---@param buffer integer
---@return table promise
function M.ufo_provider(buffer)
  return require("autofold.ufo").provide(buffer)
end

return M
