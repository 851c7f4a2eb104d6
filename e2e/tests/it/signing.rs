//! What the client signs for real chains, as `@polkadot/api` reads it with their metadata.

use inkade_core::{address::Address, call::RawCall};
use inkade_native::chain::{runtime::Envelope, Runtime, Signer};
use serde_json::{json, Value};
use std::{env, fs, path::Path, process::Command};

#[test]
#[ignore = "needs scripts/test --data"]
fn reference_chains_decode_and_verify_what_is_signed_for_them() {
    let chains = Path::new(&env::var("INKADE_REFERENCE_DATA").unwrap()).join("chains");
    let envelope = Envelope { genesis: [7; 32], anchor: (1_234_567, [9; 32]), nonce: 70 };
    let call = |length| RawCall::Call { contract: [3; 32].into(), value: 5, data: vec![1; length] };
    let upload = RawCall::Instantiate { code: vec![2; 999], data: vec![1], salt: Vec::new() };
    for name in ["aleph-zero", "pendulum", "bittensor"] {
        let file = chains.join(name).with_extension("scale");
        let runtime = Runtime::from_metadata(&fs::read(&file).unwrap()).unwrap();
        let (mut signed, mut expected) = (Vec::new(), Vec::new());
        for signer in [Signer::from_suri("//Alice").unwrap(), Signer::named("burner")] {
            // A long one is signed by its hash.
            for (request, method) in
                [(call(8), "call"), (call(400), "call"), (upload.clone(), "instantiateWithCode")]
            {
                let mut bytes =
                    runtime.sign_request(&signer, &request, ((10, 20), 30), &envelope).unwrap();
                let address = Address(signer.account());
                let reading =
                    |is_valid| json!([address, method, 70, 1_234_567, 64, "30", is_valid]);
                signed.push(hex::encode(&bytes));
                *bytes.last_mut().unwrap() ^= u8::from(method == "call");
                signed.push(hex::encode(&bytes));
                expected.extend([reading(true), reading(method != "call")]);
            }
        }
        let output = Command::new("node")
            .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/contracts-ui/verify.js"))
            .arg(&file)
            .args([envelope.genesis, envelope.anchor.1].map(hex::encode))
            .arg(envelope.anchor.0.to_string())
            .args(signed)
            .output()
            .unwrap();
        assert!(output.status.success(), "{name}: {}", String::from_utf8_lossy(&output.stderr));
        assert_eq!(
            serde_json::from_slice::<Value>(&output.stdout).unwrap(),
            json!(expected),
            "{name}"
        );
    }
}
