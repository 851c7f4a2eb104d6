//! Metadata that was saved in a file.

use super::Runtime;
use anyhow::{anyhow, ensure, Context, Result};
use frame_metadata::{v15, v16, RuntimeMetadata, RuntimeMetadataPrefixed, META_RESERVED};
use ink::scale::{Decode, DecodeAll, Encode};
use scale_info::form::PortableForm;
use subxt::Metadata;

/// What metadata begins with.
const MAGIC: &[u8] = b"meta";

impl Runtime {
    /// Reads metadata of version 14, 15 or 16: its bytes, or a text that has them in hex, such as a
    /// node's answer to `state_getMetadata`.
    pub fn from_metadata(saved: &[u8]) -> Result<Self> {
        let bytes = if saved.starts_with(MAGIC) { saved.into() } else { from_text(saved)? };
        let version = bytes.get(MAGIC.len()).copied().unwrap_or(0);
        ensure!(
            (14..=16).contains(&version),
            "it has version {version}, and inkade reads 14 to 16"
        );
        let damaged = || anyhow!("it is cut short or damaged");
        let whole = RuntimeMetadataPrefixed::decode_all(&mut &bytes[..]).map_err(|_| damaged())?;
        let (types, bytes) = match whole.1 {
            RuntimeMetadata::V14(old) => (old.types, bytes),
            RuntimeMetadata::V15(usual) => (usual.types, bytes),
            RuntimeMetadata::V16(new) => {
                let usual = RuntimeMetadata::V15(as_version_15(new.clone()));
                (new.types, RuntimeMetadataPrefixed(META_RESERVED, usual).encode())
            }
            _ => return Err(damaged()),
        };
        ensure!((0..).zip(&types.types).all(|(place, known)| known.id == place), damaged());
        let mut runtime =
            Self::new(Metadata::decode(&mut &bytes[..]).map_err(|_| damaged())?, 0, 0);
        // The names, the authoring, spec and own versions, the APIs, and that of transactions.
        type Version = ([String; 2], [u32; 3], Vec<([u8; 8], u32)>, u32);
        let (_, [_, spec, _], _, transactions): Version =
            runtime.constant("System", "Version").context("it does not name its runtime")?;
        (runtime.spec_version, runtime.transaction_version) = (spec, transactions);
        Ok(runtime)
    }
}

fn from_text(saved: &[u8]) -> Result<Vec<u8>> {
    let text = inkade_core::notation::decode(saved).unwrap_or_default().to_ascii_lowercase();
    let start = text.find(&hex::encode(MAGIC)).context("it is not a runtime's metadata")?;
    let digits = text[start..].chars().filter(|letter| !letter.is_whitespace());
    hex::decode(String::from_iter(digits.take_while(char::is_ascii_hexdigit)))
        .ok()
        .context("it is cut short or damaged")
}

/// All that signing and a check need. Our Substrate library reads no later version.
fn as_version_15(new: v16::RuntimeMetadataV16) -> v15::RuntimeMetadataV15 {
    let v16::ExtrinsicMetadata { versions, address_ty, call_ty, signature_ty, .. } = &new.extrinsic;
    // Format 4 has the extensions of version 0.
    let places = new.extrinsic.transaction_extensions_by_version.get(&0).into_iter().flatten();
    let listed =
        places.filter_map(|place| new.extrinsic.transaction_extensions.get(place.0 as usize));
    let signed_extensions = Vec::from_iter(listed.map(|extension| v15::SignedExtensionMetadata {
        identifier: extension.identifier.clone(),
        ty: extension.ty,
        additional_signed: extension.implicit,
    }));
    v15::RuntimeMetadataV15 {
        extrinsic: v15::ExtrinsicMetadata {
            version: versions.iter().copied().min().unwrap_or(0),
            address_ty: *address_ty,
            call_ty: *call_ty,
            signature_ty: *signature_ty,
            // Version 16 has no type for these two, and nothing here reads them.
            extra_ty: *call_ty,
            signed_extensions,
        },
        ty: *call_ty,
        types: new.types,
        pallets: new.pallets.into_iter().map(pallet).collect(),
        apis: Vec::new(),
        outer_enums: new.outer_enums,
        custom: new.custom,
    }
}

fn pallet(new: v16::PalletMetadata<PortableForm>) -> v15::PalletMetadata<PortableForm> {
    let constant = |v16::PalletConstantMetadata { name, ty, value, docs, .. }| {
        v15::PalletConstantMetadata { name, ty, value, docs }
    };
    v15::PalletMetadata {
        name: new.name,
        storage: None,
        calls: new.calls.map(|calls| v15::PalletCallMetadata { ty: calls.ty }),
        event: None,
        constants: new.constants.into_iter().map(constant).collect(),
        error: None,
        index: new.index,
        docs: new.docs,
    }
}
