//! Sorting. Each use of the standard library's adds about 8 KB to a WebAssembly build, so there it
//! is a heapsort. The two may order ties differently, so no result may depend on that.

use core::cmp::Ordering;

#[inline]
pub(crate) fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    if cfg!(target_arch = "wasm32") {
        heapsort(items, compare);
    } else {
        items.sort_unstable_by(compare);
    }
}

fn heapsort<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let (is_less, len) = (|a: &T, b: &T| compare(a, b).is_lt(), items.len());
    if items.is_sorted_by(|a, b| !is_less(b, a)) {
        return;
    }
    // The first third of the turns build the heap, and each of the rest takes its greatest.
    for turn in (0..len + len / 2).rev() {
        let (mut node, end) = (turn.saturating_sub(len), turn.min(len));
        if turn < len {
            items.swap(0, turn);
        }
        while 2 * node + 1 < end {
            let left = 2 * node + 1;
            let child =
                left + usize::from(left + 1 < end && is_less(&items[left], &items[left + 1]));
            if !is_less(&items[node], &items[child]) {
                break;
            }
            items.swap(node, child);
            node = child;
        }
    }
}

#[test]
fn heapsort_sorts() {
    let mut draws = crate::rng::Draws::new(0, crate::rng::Purpose::Noise, 0);
    for len in 0..200 {
        let mut items: alloc::vec::Vec<_> = (0..len).map(|_| draws.below(50)).collect();
        let mut expected = items.clone();
        expected.sort_unstable();
        heapsort(&mut items, Ord::cmp);
        assert_eq!(items, expected);
    }
}
