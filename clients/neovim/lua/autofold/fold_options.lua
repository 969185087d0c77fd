--- Borrows the current window's fold options, and gives them back.
---
--- They are set as by :setlocal, so Neovim carries them wherever it carries the folds: into a split, and
--- back into a window that shows the buffer again. Other buffers never see them.
local M = {}

local FOLDTEXT = "v:lua.require'autofold.foldtext'.render()"
local BORROWED = { "foldmethod", "foldtext", "foldlevel", "foldenable", "fillchars" }
local STAMP = " (%d+)$"

--- The user's values, by buffer.
---@type table<integer, table<string, any>>
local saved = {}

---@param name string
local function local_value(name)
  return vim.api.nvim_get_option_value(name, { scope = "local" })
end

---@return boolean
function M.are_borrowed()
  return vim.wo.foldtext == FOLDTEXT
end

--- False also when the user or a plugin has since chosen another way to fold.
---@return boolean
function M.are_intact()
  return M.are_borrowed() and vim.wo.foldmethod == "manual"
end

--- The 'foldmethod' that the user had in the current buffer before it was borrowed.
---@return string?
function M.users_method()
  return vim.tbl_get(saved, vim.api.nvim_get_current_buf(), "foldmethod")
end

function M.borrow()
  local buffer = vim.api.nvim_get_current_buf()
  if not saved[buffer] then
    -- A session file brings our values back, and then the global ones are the best guess at the user's.
    local scope = M.are_borrowed() and "global" or "local"
    saved[buffer] = {}
    for _, name in ipairs(BORROWED) do
      saved[buffer][name] = vim.api.nvim_get_option_value(name, { scope = scope })
    end
  end
  -- What has been set over our values since is the user's latest choice.
  for name, ours in pairs({ foldmethod = "manual", foldtext = FOLDTEXT }) do
    if local_value(name) ~= ours then
      saved[buffer][name] = local_value(name)
      vim.wo[0][0][name] = ours
    end
  end
  -- The last of several "fold" items counts.
  if not vim.endswith(vim.o.fillchars, "fold: ") then
    vim.wo[0][0].fillchars = (vim.o.fillchars .. ",fold: "):gsub("^,+", "")
  end
end

--- Notes which text the window's folds are for. An option is the only thing that travels with folds into
--- views, sessions and hidden buffers, and 'foldignore' means nothing to manual folds.
---@param checksum? integer
function M.stamp(checksum)
  vim.wo[0][0].foldignore = vim.wo.foldignore:gsub(STAMP, "") .. (checksum and (" %d"):format(checksum) or "")
end

---@return integer? checksum
function M.stamped()
  return tonumber(vim.wo.foldignore:match(STAMP))
end

function M.give_back()
  M.stamp(nil)
  local values = saved[vim.api.nvim_get_current_buf()]
  for _, name in ipairs(BORROWED) do
    if name ~= "foldmethod" or vim.wo.foldmethod == "manual" then
      vim.wo[0][0][name] = (values or vim.go)[name]
    end
  end
end

---@param buffer integer
function M.forget(buffer)
  saved[buffer] = nil
end

return M
