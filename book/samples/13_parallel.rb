Warning[:experimental] = false

def crunch
  count = 0
  count += 1 while count < 20_000_000
end

def seconds
  start = Process.clock_gettime(Process::CLOCK_MONOTONIC)
  yield
  format("%.2f s", Process.clock_gettime(Process::CLOCK_MONOTONIC) - start)
end

finish = Ractor.method_defined?(:value) ? :value : :take # later Rubies have no take
puts "two threads: #{seconds { Array.new(2) { Thread.new { crunch } }.each(&:join) }}"
puts "two ractors: #{seconds { Array.new(2) { Ractor.new { crunch } }.each(&finish) }}"
