--- Reads and writes the current window's folds. They are manual folds, because those are exact, move with
--- edits, and are remembered by Neovim when a buffer is hidden or a window is split.
local fold_options = require("autofold.fold_options")
local markers = require("autofold.markers")
local ranges = require("autofold.ranges")

local M = {}

---@class autofold.Fold: autofold.Range
---@field closed? boolean

--- Neovim's own limit for computed folds. Its fold code recurses once for each level.
local MAX_DEPTH = 20

local undisturbed, close, merge, create

--- Replaces all folds.
---@param regions autofold.Range[] Nested or disjoint.
---@param closed autofold.Range[]
function M.replace(regions, closed)
  local folds, depth = merge(regions, closed)
  -- As after zR, so that zm closes the innermost folds and zx does not collapse the whole class.
  vim.wo[0][0].foldlevel = depth
  create(folds)
end

function M.erase()
  vim.cmd("normal! zE")
end

--- The closed folds that show as a line on the screen, between two 0-based lines.
---@param first? integer
---@param last? integer
---@return autofold.Range[]
function M.closed(first, last)
  local folds = {}
  local line, last_line = (first or 0) + 1, last and last + 1 or vim.fn.line("$")
  while line <= last_line do
    local end_line = vim.fn.foldclosedend(line)
    if end_line ~= -1 then
      table.insert(folds, { startLine = line - 1, endLine = end_line - 1 })
    end
    line = math.max(line, end_line) + 1
  end
  return folds
end

--- Every closed fold, even inside another.
---@return autofold.Range[]
function M.all_closed()
  return undisturbed(function()
    -- The only way to see what is closed inside a closed fold is to open it.
    local closed = M.closed()
    for _, fold in ipairs(closed) do
      vim.cmd(("%dfoldopen"):format(fold.startLine + 1))
      vim.list_extend(closed, M.closed(fold.startLine, fold.endLine))
    end
    for fold in vim.iter(closed):rev() do
      close(fold)
    end
    return closed
  end)
end

--- Whether the window has an open fold on exactly these lines.
---@param range autofold.Range
---@return boolean
function M.is_open(range)
  local line = range.startLine + 1
  return vim.fn.foldlevel(line) > 0
    and undisturbed(function()
      if vim.fn.foldclosed(line) ~= -1 then
        return false
      end
      vim.cmd(("%dfoldclose"):format(line))
      local is_exact = vim.fn.foldclosed(line) == line and vim.fn.foldclosedend(line) == range.endLine + 1
      vim.cmd(("%dfoldopen"):format(line))
      return is_exact
    end)
end

--- Like replace(), but leaves the fold options as the user has them.
---@param regions autofold.Range[]
---@param closed autofold.Range[]
function M.update(regions, closed)
  undisturbed(function()
    create((merge(regions, closed)))
  end)
end

---@return boolean
function M.exist()
  if vim.wo.foldmethod == "manual" then
    for line = 1, vim.fn.line("$") do
      if vim.fn.foldlevel(line) > 0 then
        return true
      end
    end
  end
  return false
end

--- How many rows of the cursor's own line are above the cursor.
---@return integer
local function row_within_line()
  local row = vim.fn.line(".") - 1
  local up_to_cursor = { start_row = row, end_row = row, end_vcol = vim.fn.virtcol(".") }
  return math.max(vim.api.nvim_win_text_height(0, up_to_cursor).all - 1, 0)
end

--- Runs `change`, then scrolls so that the cursor is on the same row of the window as before.
---@param change fun()
---@param row? integer The row to return to, if the cursor has already left it.
function M.keeping_cursor_row(change, row)
  local rows_above = (row or vim.fn.winline()) - 1
  change()
  local function first_of(line)
    local start = vim.fn.foldclosed(line)
    return start == -1 and line or start
  end
  local top = first_of(vim.fn.line("."))
  -- Wrapped lines and virtual lines take more than one row.
  local function rows_of(line)
    return vim.api.nvim_win_text_height(0, { start_row = line - 1, end_row = line - 1 }).all
  end
  local rows_left = rows_above - row_within_line()
  while top > 1 and rows_of(first_of(top - 1)) <= rows_left do
    top = first_of(top - 1)
    rows_left = rows_left - rows_of(top)
  end
  vim.fn.winrestview({ topline = top })
end

--- Runs fold commands, which need 'foldenable' and may scroll.
---@generic T
---@param commands fun(): T?
---@return T
function undisturbed(commands)
  local view, enabled = vim.fn.winsaveview(), vim.wo.foldenable
  vim.wo[0][0].foldenable = true
  local result = commands()
  vim.wo[0][0].foldenable = enabled
  vim.fn.winrestview(view)
  return result
end

--- Closes an open fold, by way of any others that start on its line.
---@param fold autofold.Range
function close(fold)
  local line = fold.startLine + 1
  for _ = 1, vim.fn.foldlevel(line) do
    if vim.fn.foldclosedend(line) <= fold.endLine then
      vim.cmd(("%dfoldclose"):format(line))
    end
  end
end

---@param a autofold.Range
---@param b autofold.Range
---@return boolean
local function clash(a, b)
  if a.startLine > b.startLine then
    a, b = b, a
  end
  return a.startLine == b.startLine or (b.startLine <= a.endLine and a.endLine < b.endLine)
end

---@param range autofold.Range
---@param others autofold.Range[]
---@return boolean
local function clashes_with_any(range, others)
  return vim.iter(others):any(function(other)
    return clash(range, other)
  end)
end

--- The folds to create, outer before inner, and their deepest nesting. A closed range need not be a region:
--- the user may have made it, or the code may not parse just now. It displaces the regions that it cuts across,
--- and so does a fold between the user's markers.
---@param regions autofold.Range[]
---@param closed autofold.Range[]
---@return autofold.Fold[], integer
function merge(regions, closed)
  local open_by_start, folds, strays = {}, {}, {}
  for _, region in ipairs(regions) do
    open_by_start[region.startLine] = region
  end
  for _, fold in ipairs(closed) do
    if vim.tbl_get(open_by_start, fold.startLine, "endLine") ~= fold.endLine then
      table.insert(strays, fold)
    end
    open_by_start[fold.startLine] = nil
    table.insert(folds, { startLine = fold.startLine, endLine = fold.endLine, closed = true })
  end
  for _, marked in ipairs(fold_options.users_method() == "marker" and markers.ranges() or {}) do
    if not clashes_with_any(marked, folds) then
      table.insert(strays, marked)
      table.insert(folds, marked)
    end
  end
  for _, region in pairs(open_by_start) do
    if not (ranges.is_run(region) or clashes_with_any(region, strays)) then
      table.insert(folds, region)
    end
  end
  table.sort(folds, function(a, b)
    return a.startLine < b.startLine or (a.startLine == b.startLine and a.endLine > b.endLine)
  end)

  local kept, enclosing_ends, depth = {}, {}, 0
  for _, fold in ipairs(folds) do
    while #enclosing_ends > 0 and enclosing_ends[#enclosing_ends] < fold.startLine do
      table.remove(enclosing_ends)
    end
    if fold.closed or #enclosing_ends < MAX_DEPTH then
      table.insert(kept, fold)
      table.insert(enclosing_ends, fold.endLine)
      depth = math.max(depth, #enclosing_ends)
    end
  end
  return kept, depth
end

---@param folds autofold.Fold[] Outer before inner.
function create(folds)
  local creating, closing = {}, {}
  -- Inner folds first: a new fold is closed, and a command's range grows to cover any closed fold that it touches.
  for fold in vim.iter(folds):rev() do
    table.insert(creating, ("%d,%dfold"):format(fold.startLine + 1, fold.endLine + 1))
    if fold.closed then
      table.insert(closing, ("%dfoldclose"):format(fold.startLine + 1))
    end
  end
  local view = vim.fn.winsaveview()
  M.erase()
  if #folds > 0 then
    vim.cmd(table.concat(creating, "\n") .. "\n%foldopen!\n" .. table.concat(closing, "\n"))
  end
  vim.fn.winrestview(view)
end

return M
