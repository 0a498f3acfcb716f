namespace Cine
{
    /// <summary>What a variable or a function's result is set to. Pass a bool, a number or a string.</summary>
    public readonly struct StoryValue
    {
        private readonly ValueKind kind;
        private readonly double number;

        private StoryValue(ValueKind kind, double number, string? text)
        {
            this.kind = kind;
            this.number = number;
            Text = text;
        }

        internal string? Text { get; }

        public static implicit operator StoryValue(bool value) => new StoryValue(ValueKind.Bool, value ? 1 : 0, null);
        public static implicit operator StoryValue(double value) => new StoryValue(ValueKind.Number, value, null);
        public static implicit operator StoryValue(string value) => new StoryValue(ValueKind.Text, 0, value);

        internal unsafe Value ToValue(byte* text) =>
            new Value { size = (uint)sizeof(Value), Kind = kind, Number = number, Text = new Utf8Text(text) };
    }
}
