import asyncio


async def main() -> None:
    future: asyncio.Future[int] = asyncio.Future()
    try:
        future.result()
    except asyncio.InvalidStateError as error:
        print("result() raised:", error)

    future.set_result(42)
    future.add_done_callback(lambda _: print("callback"))
    print("callback added")
    await asyncio.sleep(0)


asyncio.run(main())
