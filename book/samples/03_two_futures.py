import asyncio
import concurrent.futures
import threading


def thread_kind() -> None:
    future: concurrent.futures.Future[int] = concurrent.futures.Future()
    threading.Timer(0.05, future.set_result, [42]).start()
    print("thread kind: result() gave", future.result())
    future.add_done_callback(lambda _: print("  callback"))
    print("  added")


async def loop_kind() -> None:
    future: asyncio.Future[int] = asyncio.Future()
    try:
        future.result()
    except asyncio.InvalidStateError:
        print("asyncio kind: result() raised InvalidStateError")
    future.set_result(42)
    future.add_done_callback(lambda _: print("  callback"))
    print("  added")


thread_kind()
asyncio.run(loop_kind())
