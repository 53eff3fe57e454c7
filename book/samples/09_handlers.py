import asyncio
import socket

loop = asyncio.new_event_loop()
near, far = socket.socketpair()
near.setblocking(False)


def on_bytes() -> None:
    print("the handler reads", near.recv(256))
    loop.remove_reader(near)
    loop.stop()


loop.add_reader(near, on_bytes)
far.send(b"hello")
print("nothing is called until the loop runs")
loop.run_forever()
loop.close()
