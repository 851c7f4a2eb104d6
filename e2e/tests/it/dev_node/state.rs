use super::*;
use inkade_e2e::{own_node, program};
use std::{
    fs,
    io::{BufRead, BufReader},
    path::Path,
    process::{Child, Command, Stdio},
};

/// The program, which is killed as by `kill -9` when this is dropped.
struct Running {
    process: Child,
    facts: Value,
    url: String,
}

fn command(folder: &Path) -> Command {
    let mut command = Command::new(program("inkade"));
    command.args(["node", "--port", "0", "--json", "--state"]).arg(folder);
    command
}

impl Running {
    fn start(folder: &Path) -> Self {
        let mut process = command(folder).stdout(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let facts: Value = serde_json::from_str(&line).unwrap();
        Self { process, url: facts["url"].as_str().unwrap().into(), facts }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

fn refusal(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn what_was_reported_as_included_survives_a_kill_in_the_midst_of_writing() {
    let folder = tempfile::tempdir().unwrap();
    let mut reported = Vec::new();
    let mut genesis = None;
    for round in 0..5 {
        let node = Running::start(folder.path());
        assert_eq!(genesis.get_or_insert(node.facts["genesis"].clone()), &node.facts["genesis"]);
        for (block, transaction) in &reported {
            assert_eq!(
                ok(&node.url, "chain_getBlock", json!([block]))["block"]["extrinsics"][1],
                *transaction
            );
        }
        assert_eq!(
            ok(&node.url, "system_accountNextIndex", json!([inkade_node::ACCOUNTS[0].1])),
            round
        );
        block_on(async {
            let api = connect(&node.url).await;
            let transaction = api
                .tx()
                .create_signed(&remark("kept"), &dev::alice(), Default::default())
                .await
                .unwrap();
            let block = transaction
                .submit_and_watch()
                .await
                .unwrap()
                .wait_for_finalized()
                .await
                .unwrap()
                .block_hash();
            reported
                .push((json!(block), json!(format!("0x{}", hex::encode(transaction.encoded())))));

            let client =
                subxt::backend::rpc::RpcClient::from_insecure_url(&node.url).await.unwrap();
            let busy = client.request::<Value>("dev_newBlocks", subxt::rpc_params![1_000]);
            let _ =
                tokio::time::timeout(std::time::Duration::from_millis(1 + 17 * round), busy).await;
        });
    }
}

#[test]
fn the_moved_clock_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let now = |node: &Running| {
        use inkade_native::chain::Chain;
        inkade_native::chain::Node::connect(&node.url, std::time::Duration::from_secs(60))
            .unwrap()
            .now()
            .unwrap()
    };
    let node = Running::start(folder.path());
    ok(&node.url, "dev_advanceTime", json!([86_400_000]));
    let before = now(&node);
    drop(node);
    let node = Running::start(folder.path());
    ok(&node.url, "dev_advanceTime", json!([60_000]));
    assert!(now(&node) >= before + 60_000);
}

#[test]
fn a_folder_in_use_or_of_another_format_and_a_port_in_use_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    let node = Running::start(folder.path());
    assert!(refusal(&mut command(folder.path())).contains("another node is using it"));
    let port = node.url.rsplit(':').next().unwrap();
    let second = refusal(Command::new(program("inkade")).args(["node", "--port", port]));
    assert!(second.contains(&format!("cannot listen on 127.0.0.1, port {port}")), "{second}");
    drop(node);

    let chain = fs::read(folder.path().join("chain.redb")).unwrap();
    fs::write(folder.path().join("version"), "2\n").unwrap();
    assert!(refusal(&mut command(folder.path()))
        .contains("format version \"2\", and this node reads 1"));
    assert!(fs::read(folder.path().join("chain.redb")).unwrap() == chain);

    fs::write(folder.path().join("version"), "1\n").unwrap();
    fs::write(folder.path().join("chain.redb"), "not a database").unwrap();
    assert!(refusal(&mut command(folder.path()))
        .contains(&format!("cannot keep the chain in {}", folder.path().display())));
}

#[test]
fn each_fresh_chain_has_a_genesis_of_its_own() {
    assert_ne!(own_node().genesis, own_node().genesis);
}
