import asyncio


async def double(number: int) -> int:
    await asyncio.sleep(0.01)
    return 2 * number


def outsider(loop: asyncio.AbstractEventLoop) -> None:
    future = asyncio.run_coroutine_threadsafe(double(21), loop)
    print(type(future).__module__, future.result())


async def main() -> None:
    await asyncio.to_thread(outsider, asyncio.get_running_loop())


asyncio.run(main())
