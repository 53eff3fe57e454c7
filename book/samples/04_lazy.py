async def hello() -> int:
    print("Hello")
    return 42


call = hello()
print("called")
try:
    call.send(None)  # resume it by hand
except StopIteration as end:
    print("it returned", end.value)
