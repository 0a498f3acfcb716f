-- Drives Neovim's own client through the sample game, and writes what it saw to seen.json.

local seen = {}

local function wait_for(what, condition)
  assert(vim.wait(60000, condition, 10), "timed out waiting for " .. what)
end

local function codes(buffer)
  return vim.tbl_map(function(diagnostic) return diagnostic.code end, vim.diagnostic.get(buffer))
end

local function wait_until_clean(buffer)
  wait_for("the diagnostics to clear", function() return #codes(buffer) == 0 end)
end

local function wait_for_faults(buffer)
  wait_for("diagnostics", function() return #codes(buffer) > 0 end)
end

-- At the cursor, unless there are other parameters.
local function ask(method, params)
  local client = vim.lsp.get_client_by_id(vim.g.cine_client)
  params = params or vim.lsp.util.make_position_params()
  local response = client.request_sync("textDocument/" .. method, params, 60000, 0)
  assert(response and not response.err, vim.inspect(response))
  return response.result
end

local function go_to(text)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search("\\V" .. text) > 0, text)
end

local function edit_sheet()
  vim.cmd("edit cutscenes/boarding.json")
  wait_for("the server", vim.lsp.buf.server_ready)
  local sheet = vim.api.nvim_get_current_buf()
  vim.cmd('%s/"jetty"/"é😀"/')
  vim.cmd('%s/"ramp"/"rampp"/')
  wait_for_faults(sheet)
  local fault = vim.diagnostic.get(sheet)[1]
  seen.fault = fault.code
  seen.marked = vim.fn.getline(fault.lnum + 1):sub(fault.col + 1, fault.end_col)

  go_to("rampp")
  local range = vim.lsp.util.make_range_params()
  range.context = { diagnostics = {} }
  vim.lsp.util.apply_workspace_edit(ask("codeAction", range)[1].edit, "utf-16")
  wait_until_clean(sheet)

  go_to('ramp", "over')
  seen.hover = ask("hover").contents.value
  seen.completion = vim.tbl_map(function(item) return item.label end, ask("completion").items)
  seen.outline = vim.tbl_map(function(symbol) return symbol.name end, ask("documentSymbol"))
  return sheet
end

local function edit_stage(sheet)
  vim.lsp.util.jump_to_location(ask("definition")[1], "utf-16")
  seen.definition = { vim.fn.expand("%:t"), vim.fn.expand("<cword>") }
  seen.references = #ask("references")
  vim.cmd("s/ramp/plank/")
  wait_for_faults(sheet)
  seen.after_stage = codes(sheet)
  vim.cmd("s/plank/ramp/")
  wait_until_clean(sheet)
end

local ok, failure = pcall(function() edit_stage(edit_sheet()) end)
seen.failure = not ok and tostring(failure) or nil
vim.fn.writefile({ vim.fn.json_encode(seen) }, "seen.json")
vim.cmd("qall!")
