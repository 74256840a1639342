// The game of play.c, from C#. In Unity on iOS, the library's name is "__Internal".
//
//     mcs Play.cs && LD_LIBRARY_PATH=LIBRARY_FOLDER mono Play.exe MODEL.safetensors

using System;
using System.IO;
using System.Runtime.InteropServices;
using System.Text;

static class Play {
    const string Library = "outflank_ffi";
    const int NoMove = 4, Capacity = 128;
    const uint Level = 1;

    [DllImport(Library)] static extern IntPtr outflank_last_error();
    [DllImport(Library)] static extern int outflank_model_load(byte[] bytes, UIntPtr length, out IntPtr model);
    [DllImport(Library)] static extern void outflank_model_free(IntPtr model);
    [DllImport(Library)] static extern int outflank_game_new(string position, string moves, out IntPtr game);
    [DllImport(Library)] static extern int outflank_game_play(IntPtr game, byte move);
    [DllImport(Library)] static extern int outflank_game_transcript(IntPtr game, StringBuilder text, UIntPtr capacity);
    [DllImport(Library)] static extern void outflank_game_free(IntPtr game);
    [DllImport(Library)] static extern int outflank_choose(
        IntPtr model, IntPtr game, uint limit, double amount, ulong seed, IntPtr stop, out byte move);

    static void Check(int status) {
        if (status != 0) throw new Exception(Marshal.PtrToStringUTF8(outflank_last_error()));
    }

    static void Main(string[] arguments) {
        byte[] bytes = File.ReadAllBytes(arguments[0]);
        Check(outflank_model_load(bytes, (UIntPtr)bytes.Length, out IntPtr model));
        Check(outflank_game_new(null, null, out IntPtr game));

        while (true) {
            int status = outflank_choose(model, game, Level, 10, 1, IntPtr.Zero, out byte move);
            if (status == NoMove) break;
            Check(status);
            Check(outflank_game_play(game, move));
        }

        var transcript = new StringBuilder(Capacity);
        Check(outflank_game_transcript(game, transcript, (UIntPtr)Capacity));
        Console.WriteLine(transcript);
        outflank_game_free(game);
        outflank_model_free(model);
    }
}
