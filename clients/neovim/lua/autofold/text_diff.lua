--- Compares two texts of a buffer line by line, whatever their white space. Lines are 0-based.
local M = {}

---@diagnostic disable-next-line: deprecated
local diff_strings = vim.text.diff or vim.diff -- Neovim 0.12 has moved it.

---@class autofold.Text
---@field lines string[]
---@field whole string
---@field tick integer
---@field checksum integer

--- Lines from `old` up to `old_end` have become those from `new` up to `new_end`. Either run may be empty.
---@class autofold.Hunk
---@field old integer
---@field old_end integer
---@field new integer
---@field new_end integer

---@class autofold.Diff
---@field old autofold.Text
---@field new autofold.Text
---@field hunks autofold.Hunk[]
local Diff = {}
Diff.__index = Diff

---@param buffer integer
---@return autofold.Text
function M.text_of(buffer)
  local lines = vim.api.nvim_buf_get_lines(buffer, 0, -1, true)
  -- A line holds a NUL as itself, which a Vim function would not take as text.
  local whole = table.concat(lines, "\n"):gsub("%z", " ") .. "\n"
  local checksum = tonumber(vim.fn.sha256(whole):sub(1, 10), 16)
  return { lines = lines, whole = whole, tick = vim.api.nvim_buf_get_changedtick(buffer), checksum = checksum }
end

---@param old autofold.Text
---@param new autofold.Text
---@return autofold.Diff
function M.between(old, new)
  local options = { result_type = "indices", algorithm = "patience", ignore_whitespace = true }
  local hunks = vim.tbl_map(function(indices)
    local old_line, removed, new_line, added = unpack(indices)
    -- A run is given by its first line, counted from 1, and an empty one by the line before it.
    old_line, new_line = old_line - math.min(removed, 1), new_line - math.min(added, 1)
    return { old = old_line, old_end = old_line + removed, new = new_line, new_end = new_line + added }
  end, diff_strings(old.whole, new.whole, options) --[[@as integer[][] ]])
  return setmetatable({ old = old, new = new, hunks = hunks }, Diff)
end

--- The first and the last new line that an old one may have become. They are one if that is certain, and the
--- wrong way round if it was deleted.
---@param line integer
---@return integer first, integer last
function Diff:follow(line)
  local hunk = self:last_hunk_from(line)
  if not hunk then
    return line, line
  elseif line < hunk.old_end and hunk.old_end - hunk.old ~= hunk.new_end - hunk.new then
    return hunk.new, hunk.new_end - 1
  end
  line = line + hunk.new_end - hunk.old_end
  return line, line
end

--- Whether anything has changed within some old lines.
---@param range autofold.Range
---@return boolean
function Diff:touches(range)
  local hunk = self:last_hunk_from(range.endLine)
  return hunk ~= nil and hunk.old_end > range.startLine
end

--- Whether the two texts have less than half of either in common.
---@return boolean
function Diff:is_replacement()
  local kept = #self.old.whole
  for _, hunk in ipairs(self.hunks) do
    for line = hunk.old + 1, hunk.old_end do
      kept = kept - #self.old.lines[line] - 1
    end
  end
  return 2 * kept < math.min(#self.old.whole, #self.new.whole)
end

---@return boolean
function Diff:moves_lines()
  return vim.iter(self.hunks):any(function(hunk)
    return hunk.old_end ~= hunk.new_end
  end)
end

--- The last hunk that starts on an old line or before it.
---@private
---@param line integer
---@return autofold.Hunk?
function Diff:last_hunk_from(line)
  local low, high = 0, #self.hunks
  while low < high do
    local middle = math.ceil((low + high) / 2)
    if self.hunks[middle].old <= line then
      low = middle
    else
      high = middle - 1
    end
  end
  return self.hunks[low]
end

return M
