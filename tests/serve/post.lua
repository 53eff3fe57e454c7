-- For wrk: posts numbered records, and counts the replies that say "success".
local threads = {}
local sent = 0
successes = 0

function setup(thread)
  table.insert(threads, thread)
  thread:set("id", #threads)
end

function request()
  sent = sent + 1
  return wrk.format("POST", nil, nil, string.format("wrk %02d %08d.", id, sent))
end

function response(status, _, body)
  if status == 200 and body == "success" then
    successes = successes + 1
  end
end

function done()
  local total = 0
  for _, thread in ipairs(threads) do
    total = total + thread:get("successes")
  end
  print("successes " .. total)
end
