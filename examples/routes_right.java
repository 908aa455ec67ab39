// A right solver for routes-problem: each cell adds the routes from above and from the left.
import java.util.Scanner;

public class Main {
    public static void main(String[] arguments) {
        Scanner in = new Scanner(System.in);
        for (int rows = in.nextInt(), columns = in.nextInt(); rows > 0; rows = in.nextInt(), columns = in.nextInt()) {
            long[] routes = new long[columns + 1];
            routes[1] = 1;
            for (int r = 0; r < rows; r++) {
                String row = in.next();
                for (int c = 1; c <= columns; c++)
                    routes[c] = row.charAt(c - 1) == '#' ? 0 : (routes[c] + routes[c - 1]) % 998244353;
            }
            System.out.println(routes[columns]);
        }
    }
}
