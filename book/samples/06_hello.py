import asyncio


async def print_hello() -> None:
    print("Hello")
    await asyncio.sleep(0.1)


async def main() -> None:
    hello = print_hello()
    await asyncio.sleep(0.1)
    print("World")
    await hello


asyncio.run(main())
