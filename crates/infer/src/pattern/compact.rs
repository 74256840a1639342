//! An embedding table in about four bits a weight.

use std::io::{self, Read};

use flate2::{Compression, bufread::DeflateDecoder, bufread::DeflateEncoder};

use super::Shape;

/// The step of the largest feature's weights, as a share of their root mean square.
const COARSEST_STEP: f32 = 0.3;

/// A table whose weights are multiples of a step for each feature, and are compressed as such. Rows
/// that training never reached are so near zero that they take next to no room.
pub(crate) struct CompactTable {
    pub(crate) steps: Vec<i16>,
    /// The multiples, [folded](fold): all their low bytes, then all their high ones.
    pub(crate) deflated: Vec<u8>,
}

impl CompactTable {
    pub(crate) fn new(shape: &Shape, table: &[i16]) -> Self {
        let largest = lengths(shape).max().unwrap_or_default() as f32;
        let (mut steps, mut multiples, mut rest) = (Vec::new(), Vec::new(), table);
        for length in lengths(shape) {
            let weights = rest.split_off(..length).expect("the features make up the table");
            let squares: i64 = weights.iter().map(|&weight| i64::from(weight).pow(2)).sum();
            // The rows of a small feature are few and each is used often, so bits are best spent there.
            let step = (COARSEST_STEP * (squares as f32 / largest).sqrt()).max(1.0) as i16;
            let nearest = |&weight| (f32::from(weight) / f32::from(step)).round() as i16;
            multiples.extend(weights.iter().map(nearest).map(fold));
            steps.push(step);
        }
        let planes =
            [0, 1].map(|byte| multiples.iter().map(move |number| number.to_le_bytes()[byte]));
        let (planes, mut deflated) = (planes.into_iter().flatten().collect::<Vec<_>>(), Vec::new());
        DeflateEncoder::new(&planes[..], Compression::best())
            .read_to_end(&mut deflated)
            .expect("memory can be read");
        Self { steps, deflated }
    }

    /// The table that it stands for.
    pub(crate) fn expand(&self, shape: &Shape) -> io::Result<Vec<i16>> {
        let mut planes = vec![0; 2 * shape.table_len()];
        DeflateDecoder::new(&self.deflated[..]).read_exact(&mut planes)?;
        let (low, high) = planes.split_at(shape.table_len());
        let steps = lengths(shape)
            .zip(&self.steps)
            .flat_map(|(length, step)| std::iter::repeat_n(step, length));
        let multiples =
            low.iter().zip(high).map(|(&low, &high)| unfold(u16::from_le_bytes([low, high])));
        Ok(multiples.zip(steps).map(|(multiple, &step)| multiple.saturating_mul(step)).collect())
    }
}

/// How many weights each feature has.
fn lengths(shape: &Shape) -> impl Iterator<Item = usize> {
    let features = shape.features();
    (0..features.count()).map(move |feature| features.rows_of(feature).len() * shape.width())
}

/// Numbers 0, −1, 1, −2, … as 0, 1, 2, 3, …, so that a small one has no high byte.
fn fold(number: i16) -> u16 {
    (number << 1 ^ number >> 15) as u16
}

fn unfold(folded: u16) -> i16 {
    (folded >> 1) as i16 ^ -((folded & 1) as i16)
}
