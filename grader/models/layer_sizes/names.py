"""What each type of layer is called."""

from collections.abc import Mapping

from grader.engine.prose import Text

NAMES: Mapping[str, Text] = {
    "conv": Text("convolution"),
    "depthwise_conv": Text("depthwise convolution"),
    "transposed_conv": Text("transposed convolution"),
    "max_pool": Text("max pooling"),
    "average_pool": Text("average pooling"),
    "global_pool": Text("global pooling"),
    "upsample": Text("upsampling"),
    "flatten": Text("flattening"),
    "dense": Text("fully connected"),
    "batch_norm": Text("batch normalisation"),
    "dropout": Text("dropout"),
    "activation": Text("activation"),
    "embedding": Text("embedding"),
    "rnn": Text("plain RNN"),
    "gru": Text("GRU"),
    "lstm": Text("LSTM"),
}
