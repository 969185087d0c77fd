--- Keeps the ratio in session files. Neovim saves variables there only if 'sessionoptions' asks for them.
local config = require("autofold.config")
local ratio = require("autofold.ratio")

local M = {}

local LOADED = "silent doautocmd <nomodeline> User AutofoldSessionLoaded"

--- Adds to the session that has just been written. The lines do no harm where Autofold is not installed.
function M.save()
  local path = vim.v.this_session
  -- Neovim sends the same event for :mkview, which writes no session.
  if vim.fn.filewritable(path) == 1 and not vim.list_contains(vim.fn.readfile(path), LOADED) then
    local assignment = ("let g:autofold_session_ratio = '%s'"):format(ratio.format(config.options.ratio))
    vim.fn.writefile({ assignment, LOADED }, path, "a")
  end
end

--- Takes the ratio of a session that has been loaded, before or after setup().
function M.restore()
  config.options.ratio = ratio.parse(vim.g.autofold_session_ratio) or config.options.ratio
  vim.g.autofold_session_ratio = nil
end

return M
