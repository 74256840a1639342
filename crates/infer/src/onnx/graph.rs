//! Writes a graph as expressions: each operation on a [`Value`] adds a node.

use std::{
    cell::RefCell,
    iter::once,
    ops::{Add, Div, Mul, Sub},
};

use bytemuck::Pod;

use super::proto::{self, Attribute, AttributeType, DataType, Dimension};

/// The version of the standard operators that the nodes follow.
pub(super) const OPSET: i64 = 13;
/// The version of the file format that came with [`OPSET`].
pub(super) const IR_VERSION: i64 = 7;

/// A number that a tensor can hold.
pub(super) trait Element: Pod {
    const TYPE: DataType;
}

impl Element for f32 {
    const TYPE: DataType = DataType::Float;
}

impl Element for i32 {
    const TYPE: DataType = DataType::Int32;
}

impl Element for i64 {
    const TYPE: DataType = DataType::Int64;
}

/// A graph under construction. Its inputs and outputs are floats, with the batch as first axis.
#[derive(Default)]
pub(super) struct Graph {
    proto: RefCell<proto::Graph>,
    /// By [`Value::id`].
    names: RefCell<Vec<String>>,
}

/// A tensor in a graph. Arithmetic broadcasts, as in numpy.
#[derive(Clone, Copy)]
pub(super) struct Value<'g> {
    pub(super) graph: &'g Graph,
    id: usize,
}

impl Graph {
    /// An input, with this shape for each item of a batch.
    pub(super) fn input(&self, name: &str, shape: &[usize]) -> Value<'_> {
        self.proto.borrow_mut().input.push(batch_of(name, shape));
        self.value(name.to_owned())
    }

    /// An output, with this shape for each item of a batch.
    pub(super) fn output(&self, name: &str, shape: &[usize], value: Value) {
        self.node("Identity", &[value.reshape(shape)], [], name.to_owned());
        self.proto.borrow_mut().output.push(batch_of(name, shape));
    }

    pub(super) fn constant<T: Element>(&self, shape: &[usize], values: &[T]) -> Value<'_> {
        assert_eq!(values.len(), shape.iter().product::<usize>(), "the shape must fit");
        let name = self.fresh_name("Constant");
        self.proto.borrow_mut().initializer.push(proto::Tensor {
            dims: shape.iter().map(|&length| length as i64).collect(),
            data_type: T::TYPE.into(),
            name: name.clone(),
            raw_data: bytemuck::cast_slice(values).to_vec(),
        });
        self.value(name)
    }

    pub(super) fn scalar(&self, value: impl Element) -> Value<'_> {
        self.constant(&[], &[value])
    }

    pub(super) fn vector<T: Element>(&self, values: &[T]) -> Value<'_> {
        self.constant(&[values.len()], values)
    }

    pub(super) fn finish(self, name: &str) -> proto::Graph {
        proto::Graph { name: name.to_owned(), ..self.proto.into_inner() }
    }

    fn node(
        &self,
        operator: &str,
        inputs: &[Value],
        attributes: impl Into<Vec<Attribute>>,
        output: String,
    ) -> Value<'_> {
        self.proto.borrow_mut().node.push(proto::Node {
            input: inputs.iter().map(|input| self.names.borrow()[input.id].clone()).collect(),
            output: vec![output.clone()],
            op_type: operator.to_owned(),
            attribute: attributes.into(),
        });
        self.value(output)
    }

    fn value(&self, name: String) -> Value<'_> {
        let mut names = self.names.borrow_mut();
        names.push(name);
        Value { graph: self, id: names.len() - 1 }
    }

    fn fresh_name(&self, kind: &str) -> String {
        format!("{kind}_{}", self.names.borrow().len())
    }
}

impl Value<'_> {
    /// Gives each item of the batch this shape.
    pub(super) fn reshape(self, shape: &[usize]) -> Self {
        // A length of 0 keeps the axis as it is.
        let shape: Vec<i64> = once(0).chain(shape.iter().map(|&length| length as i64)).collect();
        self.apply("Reshape", &[self.graph.vector(&shape)], [])
    }

    pub(super) fn cast<T: Element>(self) -> Self {
        self.apply("Cast", &[], [int("to", T::TYPE as i64)])
    }

    /// Replaces an axis by the axes of `indices`, like `numpy.take`.
    pub(super) fn take(self, axis: i64, indices: Self) -> Self {
        self.apply("Gather", &[indices], [int("axis", axis)])
    }

    /// [`Self::take`] with fixed indices.
    pub(super) fn pick(self, axis: i64, indices: &[i32]) -> Self {
        self.take(axis, self.graph.vector(indices))
    }

    /// Like `numpy.take_along_axis`.
    pub(super) fn take_along(self, axis: i64, indices: Self) -> Self {
        self.apply("GatherElements", &[indices], [int("axis", axis)])
    }

    pub(super) fn concat(self, axis: i64, other: Self) -> Self {
        self.apply("Concat", &[other], [int("axis", axis)])
    }

    /// Sums over an axis, which stays with a length of 1.
    pub(super) fn sum(self, axis: i64) -> Self {
        self.apply("ReduceSum", &[self.graph.vector(&[axis])], [])
    }

    /// The largest along an axis, which stays with a length of 1.
    pub(super) fn max(self, axis: i64) -> Self {
        self.apply("ReduceMax", &[], [ints("axes", &[axis])])
    }

    pub(super) fn clamp(self, low: f32, high: f32) -> Self {
        self.apply("Clip", &[low, high].map(|bound| self.graph.scalar(bound)), [])
    }

    pub(super) fn relu(self) -> Self {
        self.apply("Relu", &[], [])
    }

    pub(super) fn sign(self) -> Self {
        self.apply("Sign", &[], [])
    }

    /// Over the last axis.
    pub(super) fn softmax(self) -> Self {
        self.apply("Softmax", &[], [])
    }

    pub(super) fn above(self, bound: f32) -> Self {
        self.apply("Greater", &[self.graph.scalar(bound)], [])
    }

    pub(super) fn equals(self, other: Self) -> Self {
        self.apply("Equal", &[other], [])
    }

    /// `yes` where this is true, and `no` elsewhere.
    pub(super) fn select(self, yes: Self, no: Self) -> Self {
        self.apply("Where", &[yes, no], [])
    }

    pub(super) fn matmul(self, matrix: Self) -> Self {
        self.apply("MatMul", &[matrix], [])
    }

    /// Swaps a matrix's rows and columns.
    pub(super) fn transpose(self) -> Self {
        self.apply("Transpose", &[], [])
    }

    /// A two-dimensional convolution, with `padding` zeros beyond each edge.
    pub(super) fn convolve(self, kernels: Self, biases: Option<Self>, padding: usize) -> Self {
        let weights: Vec<_> = once(kernels).chain(biases).collect();
        self.apply("Conv", &weights, [ints("pads", &[padding as i64; 4])])
    }

    fn apply(self, operator: &str, others: &[Self], attributes: impl Into<Vec<Attribute>>) -> Self {
        let inputs = [&[self], others].concat();
        self.graph.node(operator, &inputs, attributes, self.graph.fresh_name(operator))
    }
}

/// Rust's arithmetic traits have the names of ONNX's operators.
macro_rules! arithmetic {
    ($($operator:ident::$method:ident),*) => {$(
        impl $operator for Value<'_> {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                self.apply(stringify!($operator), &[other], [])
            }
        }

        impl<T: Element> $operator<T> for Value<'_> {
            type Output = Self;

            fn $method(self, other: T) -> Self {
                self.$method(self.graph.scalar(other))
            }
        }
    )*};
}

arithmetic!(Add::add, Sub::sub, Mul::mul, Div::div);

fn int(name: &str, value: i64) -> Attribute {
    let kind = AttributeType::Int.into();
    Attribute { name: name.to_owned(), i: Some(value), ints: Vec::new(), kind }
}

fn ints(name: &str, values: &[i64]) -> Attribute {
    let kind = AttributeType::Ints.into();
    Attribute { name: name.to_owned(), i: None, ints: values.to_vec(), kind }
}

fn batch_of(name: &str, shape: &[usize]) -> proto::ValueInfo {
    let batch = Dimension { dim_value: None, dim_param: Some("N".to_owned()) };
    let fixed = |&length| Dimension { dim_value: Some(length as i64), dim_param: None };
    let shape = proto::Shape { dim: once(batch).chain(shape.iter().map(fixed)).collect() };
    let tensor_type = proto::TensorType { elem_type: DataType::Float.into(), shape };
    proto::ValueInfo { name: name.to_owned(), kind: proto::Type { tensor_type } }
}
