import asyncio
import time

loop = asyncio.new_event_loop()
start = loop.time()


def tick() -> None:
    print("the tick was late:", loop.time() - start >= 0.3)
    loop.stop()


loop.call_later(0.1, tick)
loop.call_soon(time.sleep, 0.3)
loop.run_forever()
loop.close()
