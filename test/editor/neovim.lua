-- Prints the findings in the open file, takes the quick fix at $PART, and saves.
local function findings()
  return vim.tbl_filter(function(found) return found.source == 'cgo-tidy' end, vim.diagnostic.get(0))
end

local ok, failure = pcall(function()
  vim.o.hidden = true
  local client = vim.lsp.start_client({ cmd = vim.split(vim.env.SERVER, '\n'), root_dir = vim.fn.getcwd() })
  vim.lsp.buf_attach_client(0, client)
  assert(vim.wait(120000, function() return #findings() > 0 end), 'no findings are shown')
  local before = #findings()
  for _, found in ipairs(findings()) do
    print(found.code or found.user_data.lsp.code, found.message)
  end

  vim.ui.select = function(items, options, choose)
    for _, item in ipairs(items) do
      if options.format_item(item):find('the layout of') then return choose(item) end
    end
  end
  vim.fn.search(vim.env.PART)
  vim.lsp.buf.code_action()
  assert(vim.wait(120000, function() return #findings() < before end), 'the findings stay')
  vim.cmd('wall')
end)
print(failure or '')
vim.cmd(ok and 'quitall' or 'cquit')
