import asyncio


async def consumer(queue: asyncio.Queue[int]) -> None:
    for _ in range(3):
        print("got", await queue.get())


async def producer() -> None:
    queue: asyncio.Queue[int] = asyncio.Queue(maxsize=1)
    task = asyncio.create_task(consumer(queue))
    for number in (1, 2, 3):
        await queue.put(number)
        print("sent", number)
    await task


asyncio.run(producer())
