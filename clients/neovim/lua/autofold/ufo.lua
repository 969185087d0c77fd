--- Works with nvim-ufo, which rebuilds the folds of its buffers and reopens those that it did not close itself.
local ranges = require("autofold.ranges")
local server = require("autofold.server")

local M = {}

local COLLAPSED_KIND = "autofold"

---@type table<integer, true?>
local detached = {}

--- nvim-ufo creates folds in the order given, and needs inner ones first.
---@param regions autofold.Range[]
---@return autofold.Range[]
local function inner_first(regions)
  table.sort(regions, function(a, b)
    return a.startLine > b.startLine
  end)
  return regions
end

--- Whether nvim-ufo is to know a region. It would open a closed run that it does not know.
---@param buffer integer
---@param region autofold.Range
---@return boolean
local function is_offered(buffer, region)
  return not ranges.is_run(region)
    or vim.iter(vim.fn.win_findbuf(buffer)):any(function(window)
      return vim.api.nvim_win_call(window, function()
        return vim.fn.foldclosed(region.startLine + 1) == region.startLine + 1
      end)
    end)
end

---@param buffer integer
---@return table promise
function M.provide(buffer)
  vim.b[buffer].autofold_provides_ufo = true
  return require("promise")(function(resolve, reject)
    server.request(buffer, "textDocument/foldingRange", {}, function(regions)
      if regions then
        resolve(inner_first(vim.tbl_filter(function(region)
          return is_offered(buffer, region)
        end, regions)))
      else
        reject("UfoFallbackException")
      end
    end)
  end)
end

---@param buffer integer
---@return boolean
function M.is_attached(buffer)
  return package.loaded.ufo ~= nil and require("ufo").hasAttached(buffer) == true
end

--- Settles who keeps a buffer's folds: nvim-ufo if it has our provider. With any other ranges it would bend
--- our folds to fit them, so it is detached until give_back().
---@param buffer integer
---@return boolean keeps_folds
function M.negotiate(buffer)
  if not M.is_attached(buffer) then
    return false
  end
  if not vim.b[buffer].autofold_provides_ufo then
    require("ufo").enableFold(buffer) -- Calls the buffer's provider at once.
  end
  if not vim.b[buffer].autofold_provides_ufo then
    require("ufo").detach(buffer)
    detached[buffer] = true
  end
  return not detached[buffer]
end

--- Lets nvim-ufo start afresh. Otherwise it would close our folds again from its own record of them.
---@param buffer integer
function M.give_back(buffer)
  if detached[buffer] or M.is_attached(buffer) then
    detached[buffer] = nil
    require("ufo").detach(buffer)
    require("ufo").attach(buffer)
  end
end

--- Has nvim-ufo replace the current window's folds.
---@param regions autofold.Range[]
---@param closed autofold.Range[] Some of the regions.
function M.replace(regions, closed)
  local buffer = vim.api.nvim_get_current_buf()
  local is_closed = {}
  for _, fold in ipairs(closed) do
    is_closed[fold.startLine] = true
  end
  local folds = {}
  for _, region in ipairs(regions) do
    if is_closed[region.startLine] then
      table.insert(folds, vim.tbl_extend("force", region, { kind = COLLAPSED_KIND }))
    elseif not ranges.is_run(region) then
      table.insert(folds, region)
    end
  end
  vim.cmd("silent! %foldopen!")
  M.give_back(buffer)
  require("ufo").applyFolds(buffer, inner_first(folds))
  require("ufo").openFoldsExceptKinds({ COLLAPSED_KIND })
end

return M
