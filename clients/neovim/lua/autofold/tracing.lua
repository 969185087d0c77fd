--- Finds where the code of closed folds has gone in a changed text. It knows no window.
local ranges = require("autofold.ranges")

local M = {}

---@class autofold.TracedFold: autofold.Range
---@field was_region? boolean Otherwise the user may have made it, and it need not fit any.
---@field code? string[] Its lines without white space, from before a change touched them.
---@field altered? boolean It now holds other code than that.

---@class autofold.Trace
---@field placed autofold.TracedFold[] Both of their ends were found.
---@field revived autofold.TracedFold[] Those of `placed` whose code had been gone, and is back.
---@field vague autofold.TracedFold[] Only the new regions can say where these start and end.
---@field lost autofold.TracedFold[] Their code is gone, until an undo or a paste brings it back.

--- A region takes the place of a fold if they share this much of the lines that either covers.
local MIN_OVERLAP = 0.5

local CONFLICT_START, CONFLICT_END = "<<<<<<<", ">>>>>>>"

local has_conflict, find_code, code_of, squeezed

---@param diff autofold.Diff
---@param closed autofold.TracedFold[] In the old text.
---@param lost autofold.TracedFold[] From earlier changes.
---@return autofold.Trace
function M.trace(diff, closed, lost)
  local trace, touched = { placed = {}, revived = {}, vague = {}, lost = {} }, {}
  for _, fold in ipairs(closed) do
    local first, last = diff:follow(fold.startLine), diff:follow(fold.endLine)
    if diff:touches(fold) then
      table.insert(touched, vim.tbl_extend("keep", fold, { code = code_of(diff.old, fold) }))
    else
      table.insert(trace.placed, vim.tbl_extend("force", fold, { startLine = first, endLine = last }))
    end
  end

  local found = find_code(diff, ranges.joined(touched, lost))
  for _, fold in ipairs(lost) do
    table.insert(found[fold] and trace.revived or trace.lost, found[fold] or fold)
  end
  vim.list_extend(trace.placed, trace.revived)
  for _, fold in ipairs(touched) do
    local first, latest_first = diff:follow(fold.startLine)
    local earliest_last, last = diff:follow(fold.endLine)
    local moved = vim.tbl_extend("force", fold, { startLine = first, endLine = last, altered = true })
    if found[fold] then
      table.insert(trace.placed, found[fold])
    elseif first >= last then
      table.insert(trace.lost, fold)
    else
      table.insert((first == latest_first and earliest_last == last) and trace.placed or trace.vague, moved)
    end
  end
  return trace
end

--- The region that is most like a traced fold, if any is close.
---@param fold autofold.Range
---@param regions autofold.Range[]
---@param text autofold.Text
---@return autofold.Range?
function M.closest_region(fold, regions, text)
  local closest, best = nil, MIN_OVERLAP
  for _, region in ipairs(regions) do
    local shared = math.min(fold.endLine, region.endLine) - math.max(fold.startLine, region.startLine) + 1
    local covered = math.max(fold.endLine, region.endLine) - math.min(fold.startLine, region.startLine) + 1
    if shared / covered >= best and not has_conflict(text, region) then
      closest, best = region, shared / covered
    end
  end
  return closest
end

--- The merge conflicts that a change has brought into the text. The server keeps them out of its plans, but a
--- fold that was closed before would hide them.
---@param diff autofold.Diff
---@return autofold.Range[]
function M.new_conflicts(diff)
  local conflicts, open = {}, nil
  for _, hunk in ipairs(diff.hunks) do
    for line = hunk.new, hunk.new_end - 1 do
      local marker = diff.new.lines[line + 1]:sub(1, #CONFLICT_START)
      if marker == CONFLICT_START then
        open = { startLine = line, endLine = line }
        table.insert(conflicts, open)
      elseif marker == CONFLICT_END and open then
        open.endLine, open = line, nil
      end
    end
  end
  return conflicts
end

---@param text autofold.Text
---@param range autofold.Range
---@return boolean
function has_conflict(text, range)
  return vim.iter(vim.list_slice(text.lines, range.startLine + 1, range.endLine + 1)):any(function(line)
    return vim.startswith(line, CONFLICT_START) or vim.startswith(line, CONFLICT_END)
  end)
end

--- Looks for each fold's code in and around the changed lines, since a diff does not follow code that moves.
---@param diff autofold.Diff
---@param folds autofold.TracedFold[]
---@return table<autofold.TracedFold, autofold.TracedFold?>
function find_code(diff, folds)
  local found, by_first_line, longest = {}, {}, 0
  for _, fold in ipairs(folds) do
    by_first_line[fold.code[1]] = by_first_line[fold.code[1]] or {}
    table.insert(by_first_line[fold.code[1]], fold)
    longest = math.max(longest, #fold.code)
  end
  local function is_at(fold, first)
    return vim.iter(ipairs(fold.code)):all(function(offset, code)
      return squeezed(diff.new.lines[first + offset] or "") == code
    end) and first + #fold.code <= #diff.new.lines
  end

  local searched = 0
  for _, hunk in ipairs(diff.hunks) do
    for first = math.max(searched, hunk.new - longest), hunk.new_end - 1 do
      for _, fold in ipairs(by_first_line[squeezed(diff.new.lines[first + 1])] or {}) do
        if not found[fold] and first + #fold.code >= hunk.new and is_at(fold, first) then
          found[fold] = { startLine = first, endLine = first + #fold.code - 1, was_region = fold.was_region }
          break
        end
      end
    end
    searched = hunk.new_end
  end
  return found
end

---@param text autofold.Text
---@param range autofold.Range
---@return string[]
function code_of(text, range)
  return vim.tbl_map(squeezed, vim.list_slice(text.lines, range.startLine + 1, range.endLine + 1))
end

---@param line string
---@return string
function squeezed(line)
  return (line:gsub("%s+", ""))
end

return M
