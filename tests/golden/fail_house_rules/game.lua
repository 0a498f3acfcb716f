function ring_bell() end
local function open_gate() end
