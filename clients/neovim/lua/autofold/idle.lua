--- Holds work back while the user types, selects or is half-way through a command.
local M = {}

---@return boolean
function M.is_now()
  local mode = vim.api.nvim_get_mode().mode
  return mode == "n" or mode == "nt"
end

--- Runs `work` now in Normal mode, and otherwise on the return to it.
---@param work fun()
function M.run(work)
  if M.is_now() then
    return work()
  end
  vim.api.nvim_create_autocmd("ModeChanged", {
    once = true,
    callback = function()
      M.run_later(work)
    end,
  })
end

--- Like run(), but never within the command or autocommand in progress.
---@param work fun()
---@param delay_ms? integer
function M.run_later(work, delay_ms)
  vim.defer_fn(function()
    M.run(work)
  end, delay_ms or 0)
end

return M
