//! The parts of the ledger that a soulbound badge cannot reach.

use ink::primitives::AccountId;
use inkade_psp34::{Id, Ledger, PSP34Error};

fn accounts() -> [AccountId; 3] {
    [1, 2, 3].map(|byte| AccountId::from([byte; 32]))
}

fn tokens(ledger: &Ledger, owner: Option<AccountId>) -> Vec<Id> {
    (0..).map_while(|index| ledger.token_by_index(owner, index).ok()).collect()
}

#[ink::test]
fn lists_stay_whole_as_tokens_move_and_burn() {
    let [ann, ben, _] = accounts();
    let mut ledger = Ledger::default();
    for _ in 0..3 {
        ledger.mint(ann);
    }
    ledger.transfer(ann, ben, Id::U64(1)).unwrap();
    assert_eq!(tokens(&ledger, Some(ann)), [Id::U64(3), Id::U64(2)]);
    assert_eq!(tokens(&ledger, Some(ben)), [Id::U64(1)]);

    assert_eq!(ledger.burn(ann, Id::U64(1)), Err(PSP34Error::NotApproved));
    ledger.burn(ben, Id::U64(1)).unwrap();
    ledger.burn(ann, Id::U64(2)).unwrap();
    assert_eq!(ledger.burn(ann, Id::U64(2)), Err(PSP34Error::TokenNotExists));
    assert_eq!(tokens(&ledger, None), [Id::U64(3)]);
    assert_eq!((ledger.total_supply(), ledger.balance_of(ann), ledger.balance_of(ben)), (1, 1, 0));
    assert_eq!(ledger.mint(ben).0, 4, "a burned number is not given again");
}

#[ink::test]
fn an_approval_for_one_token_ends_with_its_next_transfer() {
    let [ann, ben, operator] = accounts();
    let mut ledger = Ledger::default();
    let id = ledger.mint(ann).1.id;
    ledger.approve(ann, operator, Some(id.clone()), true).unwrap();
    assert!(ledger.allowance(ann, operator, Some(&id)));
    assert!(!ledger.allowance(ann, operator, None));

    ledger.transfer(ann, ben, id.clone()).unwrap();
    ledger.transfer(ben, ann, id.clone()).unwrap();
    assert_eq!(ledger.transfer(operator, operator, id), Err(PSP34Error::NotApproved));
}

#[ink::test]
fn an_operator_of_all_tokens_moves_and_approves_until_withdrawn() {
    let [ann, ben, operator] = accounts();
    let mut ledger = Ledger::default();
    let [first, second] = [(); 2].map(|()| ledger.mint(ann).1.id);
    assert_eq!(ledger.approve(ann, ann, None, true), Err(PSP34Error::SelfApprove));
    assert_eq!(ledger.approve(ben, ben, Some(first.clone()), true), Err(PSP34Error::NotApproved));

    ledger.approve(ann, operator, None, true).unwrap();
    assert_eq!(ledger.approve(operator, ben, Some(first.clone()), true).unwrap().owner, ann);
    ledger.transfer(ben, ben, first.clone()).unwrap();
    assert_eq!(ledger.owner_of(&first), Some(ben));

    ledger.approve(ann, operator, None, false).unwrap();
    assert_eq!(ledger.transfer(operator, ben, second), Err(PSP34Error::NotApproved));
}
