//! Between plain numbers and burn's tensors.

use burn::{
    module::{Param, ParamId},
    tensor::{Device, Tensor, TensorData},
};

pub(crate) fn vector(values: Vec<f32>, device: &Device) -> Tensor<1> {
    let shape = [values.len()];
    Tensor::from_data(TensorData::new(values, shape), device)
}

/// A matrix of `columns` columns.
pub(crate) fn matrix(values: Vec<f32>, columns: usize, device: &Device) -> Tensor<2> {
    let shape = [values.len() / columns, columns];
    Tensor::from_data(TensorData::new(values, shape), device)
}

/// A tensor's numbers, row after row.
pub(crate) fn numbers<const D: usize>(tensor: Tensor<D>) -> Vec<f32> {
    tensor.into_data().try_into_vec().expect("every float tensor here is f32")
}

/// Ids are fixed, since burn matches optimiser state to parameters by id.
pub(crate) fn parameter<const D: usize>(id: usize, tensor: Tensor<D>) -> Param<Tensor<D>> {
    let tensor = if tensor.is_autodiff() { tensor.detach().require_grad() } else { tensor };
    Param::initialized(ParamId::from(id as u64), tensor)
}
