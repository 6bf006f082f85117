import java.util.Scanner;
class Main
{
  public static void main(String args[])
  {
    Scanner kb=new Scanner(System.in);
    System.out.print("Enter rocket size: ");
    int s=Integer.parseInt(kb.nextLine().trim());
    String head="";
    String ups="";
    String downs="";
    //make the head
    int a=1;
    while(a!=s+s)
    {
      head=head+" ".repeat(s+s-a)+"/".repeat(a)+"**"+"\\".repeat(a)+"\n";
      a++;
    }
    //make both middles at once
    a=1;
    while(a<=s)
    {
      String d=".".repeat(s-a);
      String x=d+"/\\".repeat(a)+d;
      String y=d+"\\/".repeat(a)+d;
      ups=ups+"|"+x+x+"|\n";
      downs="|"+y+y+"|\n"+downs;
      a++;
    }
    String line="*"+"=".repeat(4*s)+"*\n";
    System.out.print(head+line);
    System.out.print(ups+downs+line);
    System.out.print(downs+ups+line);
    System.out.print(head);
    kb.close();
  }
}
