--- Reads the folds of 'foldmethod' marker, which would be lost when the method becomes manual.
local M = {}

--- The current window's marked folds, as |fold-marker| describes them.
---@return autofold.Range[]
function M.ranges()
  local opening, closing = vim.wo.foldmarker:match("^(.-),(.*)$")
  local lines = vim.api.nvim_buf_get_lines(0, 0, -1, true)
  local ranges, unclosed = {}, {}

  local function current_level()
    return #unclosed > 0 and unclosed[#unclosed].level or 0
  end
  local function close_from(level, last_line)
    while current_level() >= math.max(level, 1) do
      local first_line = table.remove(unclosed).line
      if first_line < last_line then
        table.insert(ranges, { startLine = first_line, endLine = last_line })
      end
    end
  end

  for number, line in ipairs(lines) do
    for digits in line:gmatch(vim.pesc(opening) .. "(%d*)") do
      local level = tonumber(digits) or current_level() + 1
      close_from(level, number - 2)
      table.insert(unclosed, { level = math.max(level, 1), line = number - 1 })
    end
    for digits in line:gmatch(vim.pesc(closing) .. "(%d*)") do
      close_from(tonumber(digits) or current_level(), number - 1)
    end
  end
  close_from(1, #lines - 1)
  return ranges
end

return M
