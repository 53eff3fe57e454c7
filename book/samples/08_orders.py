import asyncio


async def say(line: str) -> None:
    print(line)


async def main() -> None:
    x = say("A")
    y = asyncio.create_task(say("B"))
    z = say("C")
    print("main")
    await asyncio.gather(z, x)
    await y


asyncio.run(main())
