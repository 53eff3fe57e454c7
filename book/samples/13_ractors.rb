Warning[:experimental] = false

def same_object?(value, move: false)
  id = value.object_id
  ractor = Ractor.new { Ractor.receive.object_id }
  ractor.send(value, move: move)
  id == (ractor.respond_to?(:value) ? ractor.value : ractor.take) # later Rubies have no take
end

text = +"draft"
puts "copied: same object? #{same_object?(text)}"
puts "frozen: same object? #{same_object?(Ractor.make_shareable([+"a", +"b"]))}"

same_object?(text, move: true)
begin
  text.length
rescue Ractor::MovedError => e
  puts "moved: #{e.class}"
end
