//! The messages of ONNX's `onnx.proto` that a graph of plain tensors needs, with their field
//! numbers. Where a `oneof` has only one case in use, it is written as a field.

use prost::{Enumeration, Message};

#[derive(Message)]
pub(super) struct Model {
    #[prost(int64, tag = 1)]
    pub ir_version: i64,
    #[prost(string, tag = 2)]
    pub producer_name: String,
    #[prost(string, tag = 3)]
    pub producer_version: String,
    #[prost(string, tag = 6)]
    pub doc_string: String,
    #[prost(message, required, tag = 7)]
    pub graph: Graph,
    #[prost(message, repeated, tag = 8)]
    pub opset_import: Vec<OperatorSet>,
    #[prost(message, repeated, tag = 14)]
    pub metadata_props: Vec<Property>,
}

#[derive(Message)]
pub(super) struct OperatorSet {
    /// Empty for the standard operators.
    #[prost(string, required, tag = 1)]
    pub domain: String,
    #[prost(int64, tag = 2)]
    pub version: i64,
}

#[derive(Message)]
pub(super) struct Property {
    #[prost(string, tag = 1)]
    pub key: String,
    #[prost(string, tag = 2)]
    pub value: String,
}

#[derive(Message)]
pub(super) struct Graph {
    /// Each comes after those that it reads.
    #[prost(message, repeated, tag = 1)]
    pub node: Vec<Node>,
    #[prost(string, tag = 2)]
    pub name: String,
    #[prost(message, repeated, tag = 5)]
    pub initializer: Vec<Tensor>,
    #[prost(message, repeated, tag = 11)]
    pub input: Vec<ValueInfo>,
    #[prost(message, repeated, tag = 12)]
    pub output: Vec<ValueInfo>,
}

#[derive(Message)]
pub(super) struct Node {
    #[prost(string, repeated, tag = 1)]
    pub input: Vec<String>,
    #[prost(string, repeated, tag = 2)]
    pub output: Vec<String>,
    #[prost(string, tag = 4)]
    pub op_type: String,
    #[prost(message, repeated, tag = 5)]
    pub attribute: Vec<Attribute>,
}

#[derive(Message)]
pub(super) struct Attribute {
    #[prost(string, tag = 1)]
    pub name: String,
    #[prost(int64, optional, tag = 3)]
    pub i: Option<i64>,
    #[prost(int64, repeated, packed = "false", tag = 8)]
    pub ints: Vec<i64>,
    #[prost(enumeration = "AttributeType", tag = 20)]
    pub kind: i32,
}

#[derive(Clone, Copy, Debug, Enumeration)]
pub(super) enum AttributeType {
    Undefined = 0,
    Int = 2,
    Ints = 7,
}

#[derive(Message)]
pub(super) struct Tensor {
    #[prost(int64, repeated, packed = "false", tag = 1)]
    pub dims: Vec<i64>,
    #[prost(enumeration = "DataType", tag = 2)]
    pub data_type: i32,
    #[prost(string, tag = 8)]
    pub name: String,
    /// Little-endian, with the last axis running fastest.
    #[prost(bytes, tag = 9)]
    pub raw_data: Vec<u8>,
}

#[derive(Clone, Copy, Debug, Enumeration)]
pub(super) enum DataType {
    Undefined = 0,
    Float = 1,
    Int32 = 6,
    Int64 = 7,
}

#[derive(Message)]
pub(super) struct ValueInfo {
    #[prost(string, tag = 1)]
    pub name: String,
    #[prost(message, required, tag = 2)]
    pub kind: Type,
}

#[derive(Message)]
pub(super) struct Type {
    #[prost(message, required, tag = 1)]
    pub tensor_type: TensorType,
}

#[derive(Message)]
pub(super) struct TensorType {
    #[prost(enumeration = "DataType", tag = 1)]
    pub elem_type: i32,
    #[prost(message, required, tag = 2)]
    pub shape: Shape,
}

#[derive(Message)]
pub(super) struct Shape {
    #[prost(message, repeated, tag = 1)]
    pub dim: Vec<Dimension>,
}

/// A length, or a name for one that the caller chooses.
#[derive(Message)]
pub(super) struct Dimension {
    #[prost(int64, optional, tag = 1)]
    pub dim_value: Option<i64>,
    #[prost(string, optional, tag = 2)]
    pub dim_param: Option<String>,
}
