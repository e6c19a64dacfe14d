-- Makes wrk send the NUL-separated HTTP requests of a file, over and over.
-- Arguments: the file, a placeholder, and the first serial number to put in its place.

local requests = {}
local turn = 0
local serial, serial_format

local function split(text, separator)
  local parts, from = {}, 1
  for at in function() return text:find(separator, from, true) end do
    parts[#parts + 1] = text:sub(from, at - 1)
    from = at + #separator
  end
  parts[#parts + 1] = text:sub(from)
  return parts
end

function init(args)
  local file = assert(io.open(args[1], "rb"))
  for _, text in ipairs(split(file:read("*a"), "\0")) do
    requests[#requests + 1] = split(text, args[2])
  end
  file:close()
  serial_format = "%0" .. #args[2] .. "d"
  serial = tonumber(args[3])
end

function request()
  turn = turn % #requests + 1
  local parts = requests[turn]
  if #parts == 1 then
    return parts[1]
  end
  serial = serial + 1
  return table.concat(parts, serial_format:format(serial))
end

function done(summary)
  local errors = summary.errors
  local failed = errors.connect + errors.read + errors.write + errors.status + errors.timeout
  io.write(('{"answered":%d,"failed":%d,"micros":%d}\n'):format(summary.requests, failed, summary.duration))
end
