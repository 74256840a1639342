// The game of play.c, from Dart. In Flutter, search in `Isolate.run` so that the screen stays live.
//
//     LD_LIBRARY_PATH=LIBRARY_FOLDER dart play.dart MODEL.safetensors

import 'dart:convert';
import 'dart:ffi';
import 'dart:io';

typedef Bytes = Pointer<Uint8>;

const noMove = 4, level = 1, capacity = 128;

final library = DynamicLibrary.open('liboutflank_ffi.so');
final lastError = library
    .lookupFunction<Bytes Function(), Bytes Function()>('outflank_last_error');
final modelLoad = library.lookupFunction<Int Function(Bytes, Size, Pointer),
    int Function(Bytes, int, Pointer)>('outflank_model_load');
final modelFree = library
    .lookupFunction<Void Function(Pointer), void Function(Pointer)>('outflank_model_free');
final gameNew = library.lookupFunction<Int Function(Bytes, Bytes, Pointer),
    int Function(Bytes, Bytes, Pointer)>('outflank_game_new');
final gamePlay = library
    .lookupFunction<Int Function(Pointer, Uint8), int Function(Pointer, int)>('outflank_game_play');
final gameTranscript = library.lookupFunction<Int Function(Pointer, Bytes, Size),
    int Function(Pointer, Bytes, int)>('outflank_game_transcript');
final gameFree = library
    .lookupFunction<Void Function(Pointer), void Function(Pointer)>('outflank_game_free');
final choose = library.lookupFunction<
    Int Function(Pointer, Pointer, Uint32, Double, Uint64, Pointer, Bytes),
    int Function(Pointer, Pointer, int, double, int, Pointer, Bytes)>('outflank_choose');

// An app would take these, and the reading of text, from package:ffi.
final malloc = library.lookupFunction<Bytes Function(Size), Bytes Function(int)>('malloc');
final free = library.lookupFunction<Void Function(Bytes), void Function(Bytes)>('free');

String text(Bytes start) => utf8.decode([for (var at = 0; start[at] != 0; at++) start[at]]);

void check(int status) {
  if (status != 0) throw Exception(text(lastError()));
}

void main(List<String> arguments) {
  final file = File(arguments[0]).readAsBytesSync();
  final bytes = malloc(file.length)..asTypedList(file.length).setAll(0, file);
  final result = malloc(capacity), handle = result.cast<Pointer>();

  check(modelLoad(bytes, file.length, handle));
  final model = handle.value;
  check(gameNew(nullptr, nullptr, handle));
  final game = handle.value;

  while (true) {
    final status = choose(model, game, level, 10, 1, nullptr, result);
    if (status == noMove) break;
    check(status);
    check(gamePlay(game, result.value));
  }

  check(gameTranscript(game, result, capacity));
  print(text(result));
  gameFree(game);
  modelFree(model);
  free(bytes);
  free(result);
}
