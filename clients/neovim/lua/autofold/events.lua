--- Connects Neovim's events to the rest.
local captions = require("autofold.captions")
local fold_options = require("autofold.fold_options")
local folding = require("autofold.folding")
local highlights = require("autofold.highlights")
local jumps = require("autofold.jumps")
local preview = require("autofold.preview")
local process = require("autofold.process")
local server = require("autofold.server")
local session = require("autofold.session")
local timing = require("autofold.timing")
local tracking = require("autofold.tracking")

local M = {}

function M.listen()
  local group = vim.api.nvim_create_augroup("autofold", {})
  ---@param callback fun(buffer: integer, data: any)
  local function on(event, pattern, callback)
    vim.api.nvim_create_autocmd(event, {
      group = group,
      pattern = pattern,
      callback = function(details)
        callback(details.buf, details.data)
      end,
    })
  end

  on("BufWinEnter", "*", function(buffer)
    timing.review(buffer, "shown")
  end)
  on("FileType", "*", function(buffer)
    timing.review(buffer, "configured")
  end)
  on("LspAttach", "*", function(buffer, data)
    if vim.lsp.get_client_by_id(data.client_id).name == process.NAME then
      preview.extend_default_key(buffer)
    else
      timing.review(buffer, "configured")
    end
  end)
  on("OptionSet", "diff", function()
    if vim.v.option_old and not vim.wo.diff then
      timing.review(vim.api.nvim_get_current_buf(), "reset", vim.api.nvim_get_current_win())
    end
  end)
  on("BufFilePre", "*", server.close)
  on("BufUnload", "*", folding.forget)
  on("BufWipeout", "*", fold_options.forget)
  on("CursorMoved", "*", jumps.reveal)
  on("SafeState", "*", timing.between_commands)
  on("BufWinLeave", "*", function(buffer)
    folding.keep_up(buffer)
    tracking.note_hiding(buffer)
  end)
  vim.on_key(function(key, typed)
    jumps.note_key(key)
    -- There is no SafeState between keys that were typed ahead.
    if typed ~= "" then
      timing.between_commands()
    end
  end, vim.api.nvim_create_namespace("autofold.keys"))
  on("SessionWritePost", "*", session.save)
  on("User", "AutofoldSessionLoaded", session.restore)
  on("ColorScheme", "*", highlights.define)
  on("User", "AutofoldCaptionsChanged", function(_, data)
    if folding.documents[data.buffer] then
      captions.expire(data.buffer)
    end
  end)
  session.restore()
  timing.review_all()
end

return M
