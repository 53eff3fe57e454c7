use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::Arc;
use std::time::Duration;

#[tokio::main(flavor = "multi_thread", worker_threads = 2)]
async fn main() {
    for pause in [0, 100, 5000] {
        let mut count = 0;
        for _ in 0..100 {
            let said_world = Arc::new(AtomicBool::new(false));
            let seen = said_world.clone();
            let hello = tokio::spawn(async move { !seen.load(SeqCst) });
            std::thread::sleep(Duration::from_micros(pause));
            said_world.store(true, SeqCst);
            count += i32::from(hello.await.unwrap());
        }
        println!("main blocks for {pause:>4} us: Hello is first {count:>3} times in 100");
    }
}
