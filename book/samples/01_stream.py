import socket

writer, reader = socket.socketpair()
with reader:
    with writer:
        writer.sendall(b"one")
        writer.sendall(b"two")
    print(reader.recv(100))
    print(reader.recv(100))
