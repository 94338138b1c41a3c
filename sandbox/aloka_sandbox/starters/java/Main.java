// A bot that plays every ruleset: it picks among the legal moves that the referee lists.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Arrays;
import java.util.Random;

public class Main {
    static final Random random = new Random();

    /** Your thinking goes here. `pits` holds South's pits, then North's. So far, fuller is better. */
    static int evaluate(int[] pits, String move) {
        char name = move.charAt(0);
        if (Character.isDigit(name)) return 0; // A Mweso set-up.
        int pit = Character.isUpperCase(name) ? name - 'A' : pits.length / 2 + name - 'a';
        return pits[pit] + random.nextInt(4);
    }

    static String choose(String position, int pitCount, String[] moves) {
        String[] fields = position.split("-");
        int[] pits = new int[pitCount];
        for (int pit = 0; pit < pitCount; pit++) pits[pit] = Integer.parseInt(fields[pit]);

        String best = moves[0];
        int bestValue = Integer.MIN_VALUE;
        for (String move : moves) {
            int value = evaluate(pits, move);
            if (value > bestValue) {
                best = move;
                bestValue = value;
            }
        }
        return best;
    }

    public static void main(String[] args) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        int pitCount = 0;
        for (String line; (line = input.readLine()) != null; ) {
            String[] words = line.split(" ");
            if (words[0].equals("game")) { // game RULESET SEAT SEED TIME_CONTROL
                pitCount = words[1].endsWith("mweso") ? 32 : 12;
                random.setSeed(Long.parseLong(words[3]));
                System.out.println("ready");
            } else if (words[0].equals("turn")) { // turn POSITION MILLISECONDS MOVE...
                String[] moves = Arrays.copyOfRange(words, 3, words.length);
                System.out.println(choose(words[1], pitCount, moves));
            }
        }
    }
}
