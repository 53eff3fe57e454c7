use std::time::Duration;

const WAIT: Duration = Duration::from_millis(100);

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let hello = async { println!("called: Hello") };
    tokio::time::sleep(WAIT).await;
    println!("called: World");
    hello.await;

    let hello = tokio::spawn(async { println!("spawned: Hello") });
    tokio::time::sleep(WAIT).await;
    println!("spawned: World");
    hello.await.unwrap();

    let hello = tokio::spawn(async { println!("blocked: Hello") });
    std::thread::sleep(WAIT);
    println!("blocked: World");
    hello.await.unwrap();
}
