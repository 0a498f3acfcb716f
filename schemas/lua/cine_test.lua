---@meta
-- What a `*.test.lua` has beside the script API, for the Lua language server.

---Declares a case, which runs on a fresh world after all that the file does outside its cases.
---@param name string
---@param body fun()
function test(name, body) end

world = {}

---@param seconds number
function world.step(seconds) end

---Plays on, leaving each line once it is complete, to the end or to a choice beyond these.
---@param ... integer|string The options to choose.
function world.play(...) end

---@return number seconds
function world.time() end

---@return cine.Event[] # All so far.
function world.events() end

---@param id string
---@param position cine.Vector
---@param yaw? number
function world.place(id, position, yaw) end

---@param id string
function world.remove(id) end

---@param id string
---@return cine.Vector?
function world.position(id) end

---@param how "paced"|"instant"|"never"
function world.walks(how) end

---@param path string
function world.rig(path) end

---Runs one of the project's `scripts`.
---@param path string
---@return any
function world.run(path) end

expect = {}

---@param actual any
---@param expected any
---@param message? string
function expect.equal(actual, expected, message) end

---@param actual number|table
---@param expected number|table
---@param tolerance? number 0.001 by default.
function expect.near(actual, expected, tolerance) end

---@param text string?
---@param speaker? string
function expect.line(text, speaker) end

---@param texts string[]
function expect.options(texts) end

---@param name string
---@param value? cine.Value True by default.
function expect.flag(name, value) end

---@param name string?
function expect.camera(name) end

---@param fields table
---@return cine.Event # The last that has these fields.
function expect.event(fields) end

---@param fields table
function expect.no_event(fields) end
