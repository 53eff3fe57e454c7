import asyncio


async def missing() -> None:
    raise OSError("404")


async def main() -> None:
    slow = asyncio.create_task(asyncio.sleep(60))
    try:
        await asyncio.gather(slow, missing())
    except OSError:
        print("after gather, slow has ended:", slow.done())

    try:
        async with asyncio.TaskGroup() as group:
            slow = group.create_task(asyncio.sleep(60))
            group.create_task(missing())
    except* OSError:
        print("after TaskGroup, slow has ended:", slow.done())


asyncio.run(main())
