--- Lists of line ranges.
local M = {}

--- Lines are 0-based, as the server sends them, and both belong to the range.
---@class autofold.Range
---@field startLine integer
---@field endLine integer
---@field kind? string

--- Whether a range is a paragraph of a body. Such a run is a fold only once it has been closed: otherwise `zc` would
--- close it where the user expects the block.
---@param range autofold.Range
---@return boolean
function M.is_run(range)
  return range.kind == "statements"
end

---@param range autofold.Range
---@return string
function M.key_of(range)
  return range.startLine .. "-" .. range.endLine
end

---@generic T: autofold.Range
---@param ranges T[]
---@return table<string, T?>
function M.by_key(ranges)
  local indexed = {}
  for _, range in ipairs(ranges) do
    indexed[M.key_of(range)] = range
  end
  return indexed
end

---@generic T: autofold.Range
---@param ... T[]
---@return T[]
function M.joined(...)
  local all = {}
  for _, ranges in ipairs({ ... }) do
    vim.list_extend(all, ranges)
  end
  return all
end

--- Whether two lists cover the same lines with the same ranges, in any order.
---@param some autofold.Range[]
---@param others autofold.Range[]
---@return boolean
function M.are_alike(some, others)
  return vim.deep_equal(vim.tbl_map(M.key_of, M.by_key(some)), vim.tbl_map(M.key_of, M.by_key(others)))
end

--- The ranges that share no line with any obstacle.
---@generic T: autofold.Range
---@param obstacles autofold.Range[]
---@param ranges T[]
---@return T[]
function M.clear_of(obstacles, ranges)
  return vim.tbl_filter(function(range)
    return vim.iter(obstacles):all(function(obstacle)
      return range.endLine < obstacle.startLine or obstacle.endLine < range.startLine
    end)
  end, ranges)
end

return M
