--- Draws a closed fold: its first line in its usual colours, then as much of its caption as fits.
local captions = require("autofold.captions")

local M = {}

local MARK, CUT = " ⋯", "…"
--- A shorter piece of a caption says nothing.
local MIN_CAPTION_WIDTH = 8

local width_of, code_chunks, shortened, colours_of_line

--- The value of 'foldtext'.
---@return string|[string, string|string[]][]
function M.render()
  -- Diff mode sets its own 'foldmethod' but leaves 'foldtext'.
  if vim.wo.foldmethod ~= "manual" then
    return vim.fn.foldtext()
  end
  local buffer, row = vim.api.nvim_get_current_buf(), vim.v.foldstart - 1
  local window = vim.fn.getwininfo(vim.api.nvim_get_current_win())[1]
  -- A fold's line never wraps or scrolls, so what passes the window's edge cannot be read.
  local room = window.width - window.textoff - width_of(MARK)
  local chunks, code_width = code_chunks(buffer, row, room)
  table.insert(chunks, { MARK .. " ", "AutofoldEllipsis" })
  room = room - code_width - 1

  local caption = captions.get(buffer, row)
  if caption == "" then
    local hidden = vim.v.foldend - vim.v.foldstart
    caption = hidden == 1 and "1 line" or hidden .. " lines"
  end
  if width_of(caption) <= room or room >= MIN_CAPTION_WIDTH then
    local start, ending = shortened(caption, room)
    table.insert(chunks, { start .. ending, "AutofoldCaption" })
  end
  return chunks
end

--- A line in its colours. Where it is too wide it gives up its indentation first, and then its end.
---@param buffer integer
---@param row integer
---@param room integer
---@return [string, string[]][] chunks, integer width
function code_chunks(buffer, row, room)
  local line = vim.fn.getline(row + 1)
  local indentation = line:match("^%s*")
  local code, ending = shortened(vim.trim(line), room)
  local indent = math.max(0, math.min(vim.fn.indent(row + 1), room - width_of(code .. ending)))

  local chunks, colours =
    { { (" "):rep(indent), { "AutofoldCode" } } }, colours_of_line(buffer, row, #indentation + #code)
  local start = 1
  for column = 1, #code do
    local colour = colours[#indentation + column]
    if column == #code or colours[#indentation + column + 1] ~= colour then
      -- A tab's width would depend on where it is drawn.
      table.insert(chunks, { (code:sub(start, column):gsub("\t", " ")), { "AutofoldCode", colour } })
      start = column + 1
    end
  end
  table.insert(chunks, { ending, { "AutofoldCode" } })
  return chunks, indent + width_of(code .. ending)
end

--- The start of a text that fits into some columns, and the sign to put after it if that is not all.
---@param text string
---@param room integer
---@return string start, string ending
function shortened(text, room)
  if width_of(text) <= room then
    return text, ""
  end
  local start = vim.fn.strcharpart(text, 0, math.max(room, 0), true)
  while start ~= "" and width_of(start .. CUT) > room do
    start = vim.fn.slice(start, 0, -1)
  end
  return (start:gsub("%s+$", "")), CUT
end

--- Unlike strdisplaywidth(), this does not count the window's 'showbreak' and 'linebreak' into a long text.
---@param text string
---@return integer
function width_of(text)
  return vim.api.nvim_strwidth(vim.fn.strtrans((text:gsub("\t", " "))))
end

--- The highlight group of each of a line's first bytes, from tree-sitter or else from the syntax file.
---@param buffer integer
---@param row integer
---@param length integer
---@return table<integer, string?>
function colours_of_line(buffer, row, length)
  local colours = {}
  local highlighter = vim.treesitter.highlighter.active[buffer]
  if not highlighter then
    for column = 1, length do
      local group = vim.fn.synIDattr(vim.fn.synID(row + 1, column, 1), "name")
      colours[column] = group ~= "" and group or nil
    end
    return colours
  end
  local language, tree = highlighter.tree:lang(), highlighter.tree:trees()[1]
  local query = vim.treesitter.query.get(language, "highlights")
  if tree and query then
    for id, node in query:iter_captures(tree:root(), buffer, row, row + 1) do
      local name = query.captures[id]
      local first_row, first_column, last_row, last_column = node:range()
      if first_row <= row and row <= last_row and not (name:match("^_") or name:match("spell$")) then
        for column = first_row < row and 1 or first_column + 1, last_row > row and length or last_column do
          colours[column] = ("@%s.%s"):format(name, language)
        end
      end
    end
  end
  return colours
end

return M
